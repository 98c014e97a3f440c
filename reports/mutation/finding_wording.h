// What reports say of a finding as a whole.
#pragma once

#include "analysis/findings.h"

namespace assay {

/// The gap and the test that would close it. For a single statement, its lead's own reason.
std::string describe_gap(const Finding& finding);

/// "7 different mutants survive on lines 12 to 19". Empty for one mutant.
std::string describe_extent(const Finding& finding);

/// The mutants that these findings stand for.
std::size_t count_mutants(const std::vector<Finding>& findings);

} // namespace assay
