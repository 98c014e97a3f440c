// How a kind of suite with its own idea of a pass plugs into execution. `src/suites/` has them.
#pragma once

#include "execution/test_outcome.h"
#include "project/config.h"
#include "project/work_copy.h"

namespace assay {

/// What a suite's commands are made for: a work copy that has been built.
struct SuitePlace {
  const Config& config;
  const WorkCopy& copy;
  fs::path helper; ///< See `Toolbox`.
};

/// One run of a command that is one test.
struct FinishedTest {
  const TestCommand& command;
  const ProcessResult& process;
  const std::string& results; ///< The content of the command's results file, if it names one.
  fs::path folder; ///< Where that file, or else the command's directory, is for this run.
};

struct Objection {
  TestStatus status = TestStatus::failed;
  std::string what; ///< Follows the test's name in a sentence. It must hold no secret.
};

struct Oracle {
  std::string_view name;
  /// Whether a `[[suite]]` is of this kind.
  bool (*is_for)(const SuiteConfig& suite);
  /// Each is one test.
  std::vector<TestCommand> (*commands_of)(const SuiteConfig& suite, const SuitePlace& place);
  /// Nothing if the test passed. Null for a kind whose commands say so by their exit status.
  std::optional<Objection> (*objection_to)(const FinishedTest& test) = nullptr;
  /// Whether it is asked about a command that failed too. Otherwise that failure stands.
  bool reads_exit_status = false;
};

} // namespace assay
