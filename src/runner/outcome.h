// The one place that decides whether a run of tests passed. Both engines and the baseline use it.
#pragma once

#include "runner/test_set.h"

namespace assay {

enum class Outcome {
  passed,
  failed,      ///< A check failed, it crashed, or it ended before all of its tests had run.
  ran_away,    ///< Over the step budget or another limit.
  not_started, ///< Says nothing about the code.
};

/// A test, or a case inside a program that counts as one test, and what is to be said of it.
struct Remark {
  std::string name;
  std::string what;
  std::optional<TestIndex> test; ///< Not set if the program failed, but in none of its tests.
};

struct Judgement {
  Outcome outcome = Outcome::passed;
  bool failed_a_check = false; ///< Then that is the outcome, however the process went on to end.
  std::vector<Remark> failures;
  std::vector<Remark> skips;
  std::vector<Remark> disabled;
  const ResultReader* reader = nullptr; ///< That understood the output.
};

/// `report` is the content of the file in which the program was to write its results.
Judgement judge(const TestSet& set, const Piece& piece, const ProcessResult& result,
                std::string_view report);

/// For a command that prepares a test or cleans up after it.
Judgement judge_fixture(const TestCommand& command, const ProcessResult& result);

/// A search in CMake's dialect of regular expressions.
bool matches_cmake_pattern(const std::string& pattern, std::string_view text);

} // namespace assay
