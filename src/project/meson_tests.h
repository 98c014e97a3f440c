#pragma once

#include "model/test_command.h"
#include "project/build_runner.h"

namespace assay {

/// The tests that `meson test` runs in this build folder, each as Meson would start it.
std::vector<TestCommand> list_meson_tests(const fs::path& build, BuildRunner& runner);

} // namespace assay
