// The JSON results. Scripts depend on these names: add to them, and rename or remove none.
#pragma once

#include "reports/mutation/review.h"
#include "support/json.h"
#include "support/version.h"

namespace assay {

OrderedJson json_of_run(const Review& review);
/// The same without its lists of files and mutants.
OrderedJson json_of_summary(const Review& review);
OrderedJson json_of_score(const RunResult& result);
OrderedJson json_of_listing(const RunResult& result);
OrderedJson json_of_coverage(const RunResult& result, bool per_test);
/// `decided` is false for a mutant that has not been run.
OrderedJson json_of_shown(const RunResult& result, const MutantResult& mutant, bool decided);

/// Without `with_every_assertion`, only the findings are listed.
OrderedJson json_of_inspection(const std::vector<InspectedTest>& tests, bool with_every_assertion);
OrderedJson json_of_matrix(const RunResult& result);
OrderedJson json_of_suites(const RunResult& result);
/// `gates` and `goalposts`, if the review has them.
void add_gates(OrderedJson& document, const Review& review);

// Parts that several results share.
OrderedJson json_of_percent(Ratio ratio);
OrderedJson json_of(Ratio ratio);
OrderedJson json_of(const Score& score);
OrderedJson json_of(const NamedScores& scores);
OrderedJson json_of(const ScoringChanges& scoring_changes);
OrderedJson json_of_tests(std::size_t expected, std::size_t ran,
                          const std::vector<OmittedTest>& omitted_tests);
OrderedJson ids_of(const std::vector<const MutantResult*>& mutants);
/// Without a verdict.
OrderedJson json_of(const Mutant& mutant);
OrderedJson json_of(const Verdict& verdict);
OrderedJson json_of(const Judgment& judgment);

} // namespace assay
