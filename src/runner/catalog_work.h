// What the catalog needs a work copy for: the functions, to match its entries, and the compiler.
#pragma once

#include "defects/resolve.h"
#include "project/patch.h"
#include "runner/campaign.h"

namespace assay {

CodeIndex code_of(const Workspace& workspace, const Survey& survey);

/// Makes each entry a mutant of the plan. Throws, naming them all, if some do not match.
void add_catalog(Workspace& workspace, Survey& survey);

/// Throws if an entry turned out not to compile, since it would otherwise drop out of the score.
void reject_invalid_entries(const Campaign& campaign, const Verdicts& verdicts);

/// Matches the entry, and builds it.
Resolution check_entry(Campaign& campaign, CodeIndex& code, const Defect& defect);

struct UndoneFix {
  std::vector<DefectEdit> edits;
  std::string obstacle; ///< Why there are none.
  bool changes_code = true;
  std::vector<std::string> left_out; ///< Changed C and C++ files, each with its reason.
};

/// The edits that take back what a patch did to the code under test. `only` are globs on files.
UndoneFix undo_fix(const Campaign& campaign, CodeIndex& code, const Patch& fix,
                   const std::vector<std::string>& only);

} // namespace assay
