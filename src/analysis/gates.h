// The conditions that make a run exit with 1.
#pragma once

#include "analysis/score.h"

namespace assay {

struct Gates {
  std::optional<double> min_score;
  std::string require_killed; ///< A level of evidence, or empty.
};

struct GateResult {
  std::string gate; ///< As it is spelled on the command line.
  bool passed = true;
  std::string detail;
};

/// One for each gate that is set. Figures are compared as they are printed.
std::vector<GateResult> check_gates(const Gates& gates, const RunResult& result);

} // namespace assay
