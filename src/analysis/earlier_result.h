// What has changed since an earlier result.
#pragma once

#include "analysis/score.h"
#include "model/scoring_change.h"

#include <set>

namespace assay {

/// An earlier run, from its JSON.
struct EarlierResult {
  std::map<std::string, Status> statuses; ///< By id.
  Ratio lines;
  Ratio branches;
  Ratio score;
  bool is_partial = false;                   ///< It scored a change, or mutants chosen by id.
  std::map<std::string, std::string> files;  ///< Of each mutant that counted, by id.
  std::map<std::string, std::string> hashes; ///< Of each file's text. An older result has none.
  std::set<std::string> judged;
  std::set<std::string> varying;
};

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
