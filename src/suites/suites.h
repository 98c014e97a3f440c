// Turns each `[[suite]]` of the configuration into test commands.
#pragma once

#include "execution/oracle.h"
#include "project/build_system.h"

#include <span>

namespace assay {

extern const Oracle fuzz_oracle;
extern const Oracle scenario_oracle;
extern const Oracle trace_oracle;
std::span<const Oracle* const> all_oracles();

/// Throws unless each of `names` is a suite of the configuration.
void check_suite_names(const Config& config, const std::vector<std::string>& names);

/// The suites of those names, or all of them; without any in the configuration, the tests that
/// the build system lists.
std::vector<Suite> resolve_suites(const std::vector<std::string>& names, const SuitePlace& place,
                                  BuildSystem& build);

} // namespace assay
