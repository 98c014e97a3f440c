// Runs one batch of tests on a worker, and says how that went.
#pragma once

#include "execution/test_outcome.h"
#include "execution/worker.h"

namespace assay {

struct TrialOptions {
  Arming arming;
  Limits limits;
  bool fork = false;      ///< From a fork server, if the program can have one.
  bool fail_fast = false; ///< One failure is enough to know.
};

struct Trial {
  TestOutcome outcome;
  ProcessResult process;
  AssayHeader header{};
  Observation observation;            ///< In a probe.
  std::vector<std::uint32_t> entered; ///< With a mutant: see `StateFile::passed`.
  std::set<std::string> reads;

  bool passed() const { return outcome.status == TestStatus::passed; }
};

/// Leaves the worker clean.
Trial run_trial(Worker& worker, const TestSet& set, const TestBatch& batch,
                const TrialOptions& options);

/// The same without a mutant, and with every point armed to note whether it is reached.
Trial run_probing(Worker& worker, const TestSet& set, const TestBatch& batch,
                  const LimitConfig& limits, bool fork);

/// See `TrialOptions`. The limits follow from what the batch needs without a mutant.
struct MutantTrial {
  Arming arming;
  bool fork = false;
  bool fail_fast = true;
};

/// Runs batches with a mutant. It is all that an engine knows of workers and processes.
using TrialRunner = std::function<Trial(const TestBatch& batch, const MutantTrial& trial)>;

/// What load or chance could have caused is confirmed by a second run: a doubtful timeout, a
/// failure to start, and any failure on a disk that is nearly full.
TrialRunner runner_on(Worker& worker, const TestSet& set, const LimitConfig& limits);

/// For a trial that did not pass.
Verdict verdict_of(const Trial& trial, Method method);

} // namespace assay
