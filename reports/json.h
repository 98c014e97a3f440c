// The JSON results. Scripts depend on these names: add to them, and rename or remove none.
#pragma once

#include "reports/review.h"

namespace assay {

constexpr int json_schema_version = 1;

OrderedJson json_of_run(const Review& review);
/// The same without its lists of files and mutants.
OrderedJson json_of_summary(const Review& review);
OrderedJson json_of_score(const RunResult& result);
OrderedJson json_of_listing(const RunResult& result);
OrderedJson json_of_coverage(const RunResult& result, bool per_test);
/// `decided` is false for a mutant that has not been run.
OrderedJson json_of_shown(const RunResult& result, const MutantResult& mutant, bool decided);

/// Without a verdict.
OrderedJson json_of(const Mutant& mutant);
OrderedJson json_of(const Verdict& verdict);
OrderedJson json_of(const Judgment& judgment);

} // namespace assay
