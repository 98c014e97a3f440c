// Phrases that several reports share, so that they all say the same.
#pragma once

#include "analysis/score.h"

#include <fmt/format.h>

namespace assay {

constexpr const char* line_rule =
    "A line counts if a statement or a function body begins it, even in a function "
    "that is never called or never instantiated.";
constexpr const char* branch_rule =
    "Each condition counts as two branches, and each case label as one.";

/// "42.9%", or "-" for 0 ÷ 0.
std::string format_percent(Ratio ratio);

/// "logging 12, assertion 3".
std::string format_counts(const std::map<std::string, std::size_t>& counts);

/// What the probe saw of an undetected mutant, and what would catch it.
std::string why_undetected(const MutantResult& mutant);

/// A command that decides the mutant again, by building it.
std::string reproduce_command(const Mutant& mutant, const std::vector<std::string>& suites);

} // namespace assay
