// The figures of a comparison, with the proofs and the judgments as they are now.
#pragma once

#include "analysis/fidelity.h"

namespace assay {

struct SuiteFigures {
  const SuiteResult* suite = nullptr;
  Figures figures;
  Fidelity fidelity;
  NamedScores by_evidence;
  /// The mutants that no other suite which was scored detects.
  std::vector<const MutantResult*> unique_kills;

  bool is_refused() const { return !suite->refusal.empty(); }
};

/// One for each column, in order.
std::vector<SuiteFigures> figures_by_suite(const RunResult& result);

/// If the other suites were refused, the remaining suite's kills cannot be called unique.
bool are_rivals_refused(const std::vector<SuiteFigures>& columns);

} // namespace assay
