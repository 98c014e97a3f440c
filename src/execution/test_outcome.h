// Whether a run of tests passed, by its command's rules and the results that it printed. An
// `Oracle` or the step budget may overrule this: see trial.cpp.
#pragma once

#include "execution/test_set.h"

namespace assay {

enum class TestStatus {
  passed,
  failed,      ///< A check failed, it crashed, or it ended before all of its tests had run.
  timeout,     ///< Over any limit: see timeouts.h.
  not_started, ///< Says nothing about the code.
};

/// A test, or a case inside a program that counts as one test, and what is to be said of it.
struct Remark {
  std::string name;
  std::string what;
  std::optional<TestIndex> test; ///< Not set if the program failed, but in none of its tests.
  bool did_not_run = false;      ///< The program ended well, but left this test out.
};

struct TestOutcome {
  TestStatus status = TestStatus::passed;
  bool failed_a_check = false; ///< Then it failed, however the process went on to end.
  std::vector<Remark> failures;
  std::vector<Remark> skips;
  std::vector<Remark> disabled;
  const ResultReader* reader = nullptr; ///< That understood the output.
  /// It ran to its end, and only its results show a failure, which the project's own command does
  /// not see.
  bool is_unheeded = false;
  bool cannot_be_split = false; ///< Its cases are not those that it has listed.
  /// For one that has passed: a remark on a failure that it has printed, and a word that shows it.
  std::string printed_failure;
  std::string failure_sign;
};

/// `report` is the content of the file in which the program was to write its results.
TestOutcome outcome_of(const TestSet& set, const TestBatch& batch, const ProcessResult& result,
                       std::string_view report);

/// For a command that prepares a test or cleans up after it.
TestOutcome outcome_of_fixture(const TestCommand& command, const ProcessResult& result);

/// A search in CMake's dialect of regular expressions.
bool matches_cmake_pattern(const std::string& pattern, std::string_view text);

} // namespace assay
