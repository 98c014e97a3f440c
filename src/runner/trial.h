// Runs one piece of the tests on a worker, and judges it.
#pragma once

#include "runner/outcome.h"

namespace assay {

struct TrialOptions {
  Arming arming;
  Limits limits;
  bool fork = false;      ///< From a fork server, if the program can have one.
  bool fail_fast = false; ///< One failure is enough to know.
};

struct Trial {
  Judgement judgement;
  ProcessResult process;
  AssayHeader header{};
  Observation observation;            ///< In a probe.
  std::vector<std::uint32_t> entered; ///< With a mutant: see `StateFile::passed`.
  std::set<std::string> reads;

  bool passed() const { return judgement.outcome == Outcome::passed; }
};

/// What may be used with a mutant, by what is needed without one.
Limits limits_for(const Limits& needs, const LimitConfig& least);

/// Leaves the worker clean.
Trial run_trial(Worker& worker, const TestSet& set, const Piece& piece,
                const TrialOptions& options);

/// Runs a piece with a mutant, within limits that follow from what it needs without one.
/// What load or chance could have caused is confirmed by a second run: a wall-clock limit, the step
/// budget in a program with threads, a failure to start, and any failure on a disk that is nearly
/// full.
Trial run_with_mutant(Worker& worker, const TestSet& set, const Piece& piece,
                      const LimitConfig& least, Arming arming, bool fork, bool fail_fast = true);

/// For a trial that did not pass.
Verdict verdict_of(const Trial& trial, Method method);

} // namespace assay
