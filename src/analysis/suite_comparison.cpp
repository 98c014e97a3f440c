#include "analysis/suite_comparison.h"

#include <algorithm>

namespace assay {
namespace {

/// All that scores need, with one suite's verdicts.
RunResult as_seen_by(const SuiteResult& suite, const RunResult& result) {
  RunResult seen;
  for (std::size_t index = 0; index < suite.statuses.size(); ++index) {
    const MutantResult& one = result.mutants[index];
    seen.mutants.push_back({.mutant = {.evidence = one.mutant.evidence},
                            .verdict = {suite.statuses[index]},
                            .proof = one.proof,
                            .witness = one.witness,
                            .judgment = one.judgment,
                            .standing = one.standing});
  }
  return seen;
}

} // namespace

std::vector<SuiteFigures> figures_by_suite(const RunResult& result) {
  const Figures whole = figures_of(result);
  std::vector<SuiteFigures> columns;
  for (const SuiteResult& suite : result.comparison) {
    const RunResult seen = as_seen_by(suite, result);
    columns.push_back({&suite,
                       {{suite.lines_covered, whole.lines.total},
                        {suite.branches_covered, whole.branches.total},
                        figures_of(seen).score},
                       fidelity_of(suite.inspected),
                       scores_by_evidence(seen)});
  }
  for (std::size_t index = 0; index < result.mutants.size(); ++index) {
    const auto detects = [&](const SuiteFigures& column) {
      return !column.is_refused() && is_detected(column.suite->statuses[index]);
    };
    const auto may_detect = [&](const SuiteFigures& column) {
      return std::ranges::binary_search(column.suite->varying, index);
    };
    if (std::ranges::count_if(columns, detects) == 1 && std::ranges::none_of(columns, may_detect)) {
      std::ranges::find_if(columns, detects)->unique_kills.push_back(&result.mutants[index]);
    }
  }
  for (SuiteFigures& column : columns) {
    std::ranges::stable_sort(column.unique_kills, {}, [](const MutantResult* one) {
      return std::pair(!one->mutant.is_from_catalog(), rank_of_evidence(one->mutant.evidence));
    });
  }
  return columns;
}

bool are_rivals_refused(const std::vector<SuiteFigures>& columns) {
  return columns.size() > 1 && std::ranges::count(columns, false, &SuiteFigures::is_refused) == 1;
}

} // namespace assay
