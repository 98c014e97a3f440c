// Results as text for a person.
#pragma once

#include "model/trail.h"
#include "reports/mutation/review.h"

namespace assay {

std::string render_coverage(const RunResult& result, const Style& style);

/// The findings, or every assertion; and then the figures.
std::string render_inspection(const std::vector<InspectedTest>& tests, bool shows_all,
                              const Style& style);

// Parts of a report. Each is empty if there is nothing to say.
std::string render_fidelity(const std::vector<InspectedTest>& tests, const Style& style);
/// With `most` tests.
std::string render_matrix(const RunResult& result, std::size_t most, const Style& style);
/// With `most` mutants that only one suite kills.
std::string render_comparison(const RunResult& result, std::size_t most, const Style& style);
std::string render_scoring_changes(const std::optional<ScoringChanges>& scoring_changes,
                                   const Style& style);
std::string render_gates(const Review& review);

/// One line for each mutant.
std::string render_listing(const RunResult& result, const Style& style);
/// All that is known of one mutant. `decided` is false if it has not been run.
std::string render_shown(const RunResult& result, const MutantResult& mutant, bool decided,
                         const Style& style, const std::optional<Trail>& trail = {});

/// "src/fee.cpp:12:14  b41c09e2  relational  in billing::late_fee"
std::string render_heading(const Mutant& mutant, const Style& style);
/// "b41c09e2  src/fee.cpp:12:14  relational  >  ->  >="
std::string render_in_brief(const Mutant& mutant);
/// How many files and mutants were left out, and why.
std::string render_left_out(const RunResult& result);

} // namespace assay
