#pragma once

#include "project/build_system.h"

namespace assay {

/// Throws unless each of `names` is a suite of the configuration.
void check_suite_names(const Config& config, const std::vector<std::string>& names);

/// A command's paths may be meant from the build folder or from the project's root.
fs::path directory_for(const std::string& command, const WorkCopy& copy);

/// The words that run a campaign's command in that folder. A shell gets the input as `$1`, so that
/// no input is ever read as a part of its script.
std::vector<std::string> fuzz_argv(const FuzzSettings& settings, const fs::path& directory);

/// The suites of those names, or all of them; without any in the configuration, the tests that
/// the build system lists. The project must have been built.
std::vector<Suite> resolve_suites(const Config& config, const std::vector<std::string>& names,
                                  const WorkCopy& copy, BuildSystem& build,
                                  const fs::path& helper = {});

} // namespace assay
