// Runs one batch of tests on a worker, and says how that went.
#pragma once

#include "execution/test_outcome.h"
#include "execution/worker.h"

namespace assay {

struct TrialOptions {
  Arming arming;
  Limits limits;
  bool fork = false;                     ///< From a fork server, if the program can have one.
  bool fail_fast = false;                ///< One failure is enough to know.
  std::vector<std::uint64_t> stop_lines; ///< These two are as in `Request`.
  Leading lead = Leading::none;
};

struct Trial {
  TestOutcome outcome;
  ProcessResult process;
  AssayHeader header{};
  Observation observation;            ///< In a probe.
  std::vector<std::uint32_t> entered; ///< With a mutant: see `StateFile::passed`.
  Reads reads;
  std::set<std::string> leftovers;
  bool has_compiled = false;
  std::vector<std::uint32_t> waiting; ///< See `StateFile::waiting`.
  /// It was forked from a run without the mutant, which went on to pass.
  bool has_control = false;

  bool passed() const { return outcome.status == TestStatus::passed; }
};

/// Leaves the worker clean.
Trial run_trial(Worker& worker, const TestSet& set, const TestBatch& batch,
                const TrialOptions& options);

/// One of the steps that `options.lead` names. Only the leader's end leaves the worker clean.
Trial run_with_leader(Worker& worker, const TestSet& set, const TestBatch& batch,
                      const TrialOptions& options);

/// Without a mutant, and with every point armed to note whether it is reached.
Trial run_probing(Worker& worker, const TestSet& set, const TestBatch& batch,
                  const LimitConfig& limits, bool fork);

/// See `TrialOptions`. The limits follow from what the batch needs without a mutant.
struct MutantTrial {
  Arming arming;
  bool fork = false;
  bool fail_fast = true;
  bool is_control = false; ///< Run it without the mutant. `not_started` if that cannot be done.
  std::optional<std::uint32_t> group; ///< The batch's position, if it is one of the set's groups.
  std::vector<std::uint64_t> stop_lines;
  /// To rule out a slow machine takes several times the limit, which only a verdict is worth.
  bool confirms_timeout = true;
};

TrialOptions options_for(const MutantTrial& wanted, const TestSet& set, const TestBatch& batch,
                         const LimitConfig& limits);

/// Runs batches with a mutant. It is all that an engine knows of workers and processes.
using TrialRunner = std::function<Trial(const TestBatch& batch, const MutantTrial& trial)>;

/// Runs a batch on programs that hold no mutant.
using ControlRunner = std::function<Trial(const TestBatch& batch, const TrialOptions& options)>;

/// What the machine could have caused is confirmed by a second run: a doubtful timeout, a failure
/// to start, and any failure on a disk that is nearly full. For chance, see confirmation.h.
TrialRunner runner_on(Worker& worker, const TestSet& set, const LimitConfig& limits);
/// For a worker whose programs were built with the mutant.
TrialRunner runner_on(Worker& worker, const TestSet& set, const LimitConfig& limits,
                      ControlRunner control);

/// A trial that tells nothing, since this is what happened to its test.
Trial without_answer(Trial trial, std::string what);

/// For a trial that did not pass.
Verdict verdict_of(const Trial& trial, Method method);

} // namespace assay
