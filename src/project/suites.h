#pragma once

#include "project/build_system.h"

namespace assay {

/// Throws unless each of `names` is a suite of the configuration.
void check_suite_names(const Config& config, const std::vector<std::string>& names);

/// The suites of those names, or all of them; without any in the configuration, the tests that
/// the build system lists. The project must have been built.
std::vector<Suite> resolve_suites(const Config& config, const std::vector<std::string>& names,
                                  const WorkCopy& copy, BuildSystem& build);

} // namespace assay
