// `assay catalog mine`: proposes entries from the fixes in a project's history.
#pragma once

#include "project/git.h"
#include "workflows/catalog_editor.h"

namespace assay {

struct PassedOver {
  Commit commit;
  std::string reason;
  std::string detail;
};

struct Proposal {
  Defect defect;
  std::vector<std::string> evidence; ///< That its commit fixed a bug, in phrases.
  bool is_caught = false;
};

struct Mined {
  std::vector<Proposal> proposals; ///< Those with the most evidence come first.
  bool has_run_tests = false;
  std::vector<PassedOver> passed_over;
};

/// Those of the last `count` commits that may be fixes, the likeliest first.
std::vector<Commit> likely_fixes(const Git& git, std::size_t count);

Mined mine_catalog(Session& session, const Git& git, const std::vector<Commit>& fixes,
                   std::size_t most_proposals);

} // namespace assay
