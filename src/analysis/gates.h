// The conditions that make a run exit with 1.
#pragma once

#include "analysis/earlier_result.h"

namespace assay {

struct Gates {
  std::optional<double> min_score;
  std::optional<double> min_coverage; ///< Of lines.
  std::optional<double> max_gap;      ///< Line coverage less the score, in points.
  std::optional<double> min_fidelity; ///< A share up to 1, or else a percentage.
  bool fixed_goalposts = false;
  bool no_new_survivors = false; ///< Without an earlier result, every survivor is new.
  std::string require_killed;    ///< A level of evidence, or empty.
};

struct GateResult {
  std::string gate; ///< As it is spelled on the command line.
  bool passed = true;
  std::string detail;
};

/// One for each gate that is set. Figures are compared as they are printed.
std::vector<GateResult>
check_gates(const Gates& gates, const RunResult& result, const std::optional<SinceEarlier>& since,
            const std::optional<ScoringChanges>& scoring_changes = std::nullopt);

} // namespace assay
