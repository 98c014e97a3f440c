// The part of a project that a run on a change scores.
#pragma once

#include "project/changes.h"
#include "runner/campaign.h"

namespace assay {

struct ChangeScope {
  std::string description;
  std::vector<std::size_t> mutants; ///< Positions in the plan, ignored ones among them.
  LinesByFile lines;                ///< Whose coverage is reported.
};

/// Whether the change touches a file that could be C or C++. If not, there is no need to parse.
bool may_touch_code(const Changes& changes, const Inventory& inventory);

/// The mutants on the changed lines. If none of those counts, but tests have changed: the mutants
/// that those tests reach. With them come the catalog's entries that have the `required` evidence,
/// if that is not empty, or all entries if the catalog has changed.
/// It probes the campaign, unless there is nothing to score.
ChangeScope probe_change(Campaign& campaign, const Changes& changes, const std::string& required);

/// Leaves in the result only the coverage of the scope's lines.
void narrow_to(const ChangeScope& scope, RunResult& result);

} // namespace assay
