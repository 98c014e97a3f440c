// The ways in which a project may be built and tested, from a look at its files. Nothing is run
// here: workspace/build_choice.h tries them.
#pragma once

#include "project/project.h"

namespace assay {

using Readings = std::vector<BuildSettings>;

/// The likeliest first. Each holds all that the user has set under `[build]`. Throws if there is no
/// project, or if there are several.
Readings readings_of(const Project& project);

/// For the build files in the folder that `given` names. Empty if there are none of that kind.
Readings cmake_readings(const fs::path& root, const BuildSettings& given);
Readings meson_readings(const fs::path& root, const BuildSettings& given);
Readings make_readings(const fs::path& root, const BuildSettings& given);

/// What to try when such a reading does not configure or build. The same, if there is nothing.
BuildSettings repaired_make_reading(const Project& project, BuildSettings failed);

/// Whether the script is named as one that runs all of a project's tests.
bool is_test_runner(const fs::path& script);
/// The words that start a script, up to its path. Nothing if the file is no script.
std::optional<std::string> interpreter_of(const fs::path& file);

/// Those that are not hidden, in order.
std::vector<fs::path> entries_of(const fs::path& folder);

} // namespace assay
