// What assay has chosen, in words and as assay.toml.
#pragma once

#include "project/config.h"

namespace assay {

/// "CMake in build/cmake, with -DBUILD_TESTS=ON"
std::string describe_build(const BuildSettings& settings);

/// For a build that declares tests.
std::string describe_tests(const BuildSettings& settings);

/// Names another of the `readings`, and the setting that picks it. Empty if there is none.
std::string describe_alternative(const BuildSettings& chosen,
                                 const std::vector<BuildSettings>& readings);

/// The lines of the table, without its head.
std::string as_toml(const BuildSettings& settings);
/// With its head. Only what a test that assay has found can have.
std::string as_toml(const SuiteConfig& suite);

} // namespace assay
