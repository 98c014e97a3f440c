// The suite without any mutant. Unless every test is accounted for, there is no figure.
#pragma once

#include "runner/trial.h"

namespace assay {

/// Something that stands in the way of a result.
struct Problem {
  enum class Kind { failed, skipped, flaky };
  Kind kind = Kind::failed;
  std::string test;
  std::string what;
  std::string output;
};

/// The refusal for tests that fail every time.
class FailingTests : public Error {
public:
  explicit FailingTests(const std::string& message) : Error(ExitCode::refused, message) {}
};

/// Throws the refusal that names these tests, if there are any.
void refuse_for(const std::vector<Problem>& problems, const Session& session);

std::vector<Problem> problems_of(const Trial& trial, Problem::Kind kind);

/// Runs each group as the project declares it, in a process of its own, and notes what it needs.
/// Refuses if a test fails, ends the process, or is skipped without being in `allow_skipped`.
/// Returns each group's trial.
std::vector<Trial> run_baseline(Session& session, Workers& workers, TestSet& set,
                                const std::vector<std::string>& allow_skipped);

/// The options for running a piece without a mutant, with every probe armed.
TrialOptions probe_options(const TestSet& set, const Piece& piece, const Config& config, bool fork);

} // namespace assay
