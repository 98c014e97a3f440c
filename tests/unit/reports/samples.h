// Results to report on, and the files in expected/ that the reports are compared with.
#pragma once

#include "model/verification.h"
#include "reports/mutation/review.h"
#include "support/json.h"

#include <string>

namespace assay {

/// Adds a mutant of the first `original` in the file, with its position and its function.
MutantResult& add_mutant(RunResult& result, const std::string& id, Status status,
                         const std::string& file, const std::string& original,
                         const std::string& replacement);
/// Of the first `original` in the file.
Edit edit_of(const RunResult& result, const std::string& file, const std::string& original,
             const std::string& replacement);

/// One file, one test and one mutant, which it kills. Nothing optional is there.
RunResult plain_result();
/// A mutant of every status and kind, with a matrix, a comparison and inspected tests.
RunResult rich_result();
/// With a baseline, gates and scoring_changes.
Review rich_review(const RunResult& result);
/// It has `count` of everything that a report lists.
RunResult crowded_result(std::size_t count);
Review crowded_review(const RunResult& result);
/// With a failed control, a disagreement and a false proof.
Verification unsound_verification();

/// Compares with expected/`name`, which it first rewrites if ASSAY_UPDATE_EXPECTED is 1.
void expect_as_in(const std::string& name, const std::string& actual);
/// The same for JSON, laid out in few lines.
void expect_json_as_in(const std::string& name, const OrderedJson& actual);

} // namespace assay
