// `[build] test_command`: a target such as `make check`, which both builds the tests and runs them.
// It is rehearsed (see helper/rehearsal.h), so that the tests are built once, and not for each
// mutant.
#pragma once

#include "project/build_system.h"

namespace assay {

/// After the build that gave `built`, this builds what only the command does. It runs in
/// `directory`.
BuildResult build_test_programs(BuildResult built, const BuildContext& context,
                                const fs::path& directory, BuildRunner& runner);

/// Each test of Automake's harness, if the command runs nothing else; otherwise the command as one
/// test. Nothing if it runs no program of the build.
std::vector<TestCommand> tests_of_target(const BuildContext& context, const fs::path& directory);

} // namespace assay
