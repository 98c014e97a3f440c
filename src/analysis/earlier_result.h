// What has changed since an earlier result.
#pragma once

#include "analysis/score.h"
#include "model/scoring_change.h"

namespace assay {

/// `name` is for messages.
EarlierResult parse_earlier_result(const std::string& name, std::string_view text);

struct SinceEarlier {
  EarlierResult before;
  /// Undetected now, but detected, equivalent or absent earlier. The most valuable come first.
  std::vector<const MutantResult*> newly_surviving;
  std::vector<const MutantResult*> newly_killed;
  /// False if either run covers only a part of the project.
  bool figures_compare = true;

  /// What the mutant was: a status, or "new".
  std::string earlier(const MutantResult& mutant) const;
};

SinceEarlier compare_with(EarlierResult baseline, const RunResult& result);

/// The changes to what is scored since the earlier result.
ScoringChanges scoring_changes_since(const SinceEarlier& since, const RunResult& result);

} // namespace assay
