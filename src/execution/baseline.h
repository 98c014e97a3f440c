// The suite without any mutant. Unless every test is accounted for, there is no figure.
#pragma once

#include "execution/trial.h"
#include "support/error.h"
#include "workspace/run_log.h"

namespace assay {

/// A test that keeps the run from giving a result.
struct Problem {
  enum class Kind { failed, skipped, flaky };
  Kind kind = Kind::failed;
  std::string test;
  std::string what;
  std::string output;
  bool is_whole_suite = false; ///< So it cannot be left out.
};

/// The refusal for tests that fail every time.
class FailingTests : public Error {
public:
  FailingTests(const std::string& message, std::vector<Problem> problems)
      : Error(ExitCode::refused, message), problems(std::move(problems)) {}

  std::vector<Problem> problems;
};

/// A line for each test, and the end of the first one's output.
std::string describe(const std::vector<Problem>& problems);

/// Throws the refusal that names these tests, if there are any.
void refuse_for(const std::vector<Problem>& problems, const LimitConfig& limits);

std::vector<Problem> problems_of(const Trial& trial, Problem::Kind kind);

/// Runs each group as the project declares it, in a process of its own, and notes what it needs.
/// Refuses if a test fails, ends the process, or is skipped without being in `allow_skipped`.
/// Throws `FastPathDiffers` if one passes by the project's own command only. Returns each group's
/// trial.
std::vector<Trial> run_baseline(TestSet& set, const Workers& workers,
                                const std::vector<std::string>& allow_skipped,
                                const LimitConfig& limits, RunLog& log);

} // namespace assay
