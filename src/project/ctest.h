#pragma once

#include "model/test_command.h"
#include "project/build_runner.h"
#include "support/json.h"

namespace assay {

/// The tests that CTest knows in or below `folder`, with the properties that decide how each runs.
std::vector<TestCommand> list_ctest_tests(const fs::path& folder, const std::string& configuration,
                                          BuildRunner& runner);

/// Those in `build` that the command `ctest` runs from `directory`. `inherited` is the environment
/// that it gives them.
std::vector<TestCommand> list_ctest_tests(const std::vector<std::string>& ctest,
                                          const fs::path& directory, const fs::path& build,
                                          const Environment& inherited, BuildRunner& runner);

/// From the output of `ctest --show-only=json-v1`.
std::vector<TestCommand> read_ctest_listing(const Json& listing, const Environment& inherited);

/// Every CTestTestfile.cmake below `folder`, one after the other.
std::string text_of_ctest_files(const fs::path& folder);

} // namespace assay
