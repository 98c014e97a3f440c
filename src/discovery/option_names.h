// What the name of a build option or a target says that it is for.
#pragma once

#include <string_view>

namespace assay {

enum class Purpose {
  other,
  main_tests,       ///< `BUILD_TESTING`, `FOO_BUILD_TESTS`, `tests`
  some_tests,       ///< `FOO_BAR_TESTS`, but not tests that are slow or need more than a machine.
  described_tests,  ///< By its description alone, as for a `dev_build`.
  extras,           ///< Documentation, examples, benchmarks and fuzzers.
  system_framework, ///< Takes the test framework from the system.
};

struct OptionMeaning {
  Purpose purpose = Purpose::other;
  bool is_negated = false; ///< As in `DISABLE_TESTS` or `DOWNLOAD_GTEST`.
};

/// `project` is the project's name, which its options often hold.
OptionMeaning meaning_of_option(std::string_view name, std::string_view project,
                                std::string_view description = "");

/// The lower the likelier it is to run the tests. Negative if it is not that kind of target.
int rank_of_test_target(std::string_view name);

} // namespace assay
