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

struct Mined {
  std::vector<Defect> proposals;
  std::vector<PassedOver> passed_over;
};

/// Those of the last `count` commits whose subjects sound like fixes.
std::vector<Commit> likely_fixes(const Git& git, std::size_t count);

Mined mine_catalog(Session& session, const Git& git, const std::vector<Commit>& fixes,
                   std::size_t most_proposals);

} // namespace assay
