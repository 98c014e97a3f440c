// Phrases that several reports share, so that they all say the same.
#pragma once

#include "analysis/score.h"
#include "reports/figures.h"

#include <fmt/format.h>

namespace assay {

constexpr const char* line_rule =
    "A line counts if a statement or a function body begins it, even in a function "
    "that is never called or never instantiated.";
constexpr const char* branch_rule =
    "Each condition counts as two branches, and each case label as one.";

/// What the mutants of a level are, as in "real defects".
std::string meaning_of_evidence(const std::string& level);

/// "logging 12, assertion 3".
std::string format_counts(const std::map<std::string, std::size_t>& counts);

/// What the probe saw of an undetected mutant, and what would catch it.
std::string why_undetected(const MutantResult& mutant);

/// By proof or by judgment, with the method or the reason.
std::string why_equivalent(const MutantResult& mutant);

/// Why it is undetected, equivalent, invalid or ignored; or how a test detected it.
std::string why(const MutantResult& mutant);

/// The judgment with its author, its date and its standing. Empty if there is none.
std::string describe_judgment(const MutantResult& mutant);

/// How the search ended, without the test itself.
std::string describe_witness(const Witness& witness);

/// With a capital and a full stop.
std::string as_sentence(std::string text);

/// "relational", "pattern min-for-max", or "empirical defect".
std::string kind_of(const Mutant& mutant);

/// What it simulates, and where that is documented. Empty for a generic mutant.
std::string story_of(const Mutant& mutant);

/// "11 killed, 63 survived, 2 proved equivalent".
std::string format_statuses(const Score& score);

/// "Mutation score", unless it is only an estimate or a shard's.
std::string score_title(const RunResult& result);

/// For a sample, its size and the confidence interval; for a shard, which it is. Otherwise empty.
std::string describe_part(const RunResult& result);

/// "src/fee.c:3-5", for each run of changed lines that has no mutant.
std::vector<std::string> places_without_mutant(const RunResult& result);

/// A command that decides the mutant again by building it.
std::string reproduce_command(const Mutant& mutant, const std::vector<std::string>& suites);

} // namespace assay
