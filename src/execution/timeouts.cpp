#include "execution/timeouts.h"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

/// A declared time-out holds, unless the hooks alone have brought the test close to it.
double longest_allowed(const TestCommand& command, const TestBatch& batch) {
  return command.timeout > 0 ? std::max(command.timeout, 4 * batch.needs.seconds) : HUGE_VAL;
}

} // namespace

Limits baseline_limits(const TestCommand& command, const LimitConfig& config) {
  constexpr double room_for_hooks = 3;
  return {.seconds = command.timeout > 0 ? command.timeout * room_for_hooks
                                         : static_cast<double>(config.baseline_seconds)};
}

Limits limits_for(const Limits& needs, const LimitConfig& least) {
  constexpr std::uint64_t headroom = 4;
  const auto cap = [](std::uint64_t needed, std::uint64_t floor) {
    return std::max(needed * headroom, floor);
  };
  return {.seconds = 1 + (headroom * needs.seconds),
          .memory = cap(needs.memory, least.memory_mb << 20),
          .output = cap(needs.output, least.output_mb << 20),
          .disk = cap(needs.disk, least.disk_mb << 20),
          .processes = cap(needs.processes, least.processes)};
}

Limits mutant_limits(const TestCommand& command, const TestBatch& batch, const LimitConfig& least) {
  Limits limits = limits_for(batch.needs, least);
  limits.seconds = std::min(limits.seconds, longest_allowed(command, batch));
  return limits;
}

double grace_period_for(std::size_t mutants) {
  const auto count = static_cast<double>(mutants);
  return std::max(std::clamp(300 / count, 0.05, 0.3), std::min(40 / count, 2.0));
}

Arming with_step_budget(Arming arming, const TestBatch& batch, bool is_merged,
                        double grace_period) {
  arming.step_budget = 10'000 + ((is_merged ? 3 : 10) * batch.steps);
  arming.steps_for_proof =
      std::min<std::uint64_t>(5'000 + batch.steps + (batch.steps / 4), 400'000);
  arming.cpu_seconds = is_merged ? 0 : grace_period + (3 * batch.needs.seconds);
  return arming;
}

double cpu_limit_for(const Arming& arming, const TestBatch& batch) {
  return arming.step_budget == 0 ? 0 : 0.25 + (2 * arming.cpu_seconds) + (10 * batch.needs.seconds);
}

Arming to_repeat_loop(Arming arming, const TestBatch& batch) {
  return arming.step_budget == 0
             ? arming
             : with_step_budget(std::move(arming), batch, /*is_merged=*/true, 0);
}

TestStatus status_of_failure(const ProcessResult& result) {
  if (result.ending == Ending::not_started) {
    return TestStatus::not_started;
  }
  return result.hit_limit() ? TestStatus::timeout : TestStatus::failed;
}

void apply_step_budget(Trial& trial, const TestSet& set, const TestBatch& batch) {
  TestOutcome& outcome = trial.outcome;
  // Even if the tests passed: the process that was stopped may have been expected to die.
  if (trial.header.out_of_steps == 0 || outcome.failed_a_check) {
    return;
  }
  const TestIndex first = batch.tests.at(0);
  Remark stopped =
      outcome.failures.empty() ? Remark{set.tests[first].name, "", first} : outcome.failures.back();
  outcome.status = TestStatus::timeout;
  outcome.failures = {{std::move(stopped.name), "went over its step budget", stopped.test}};
}

bool is_doubtful_timeout(const Trial& trial) {
  return trial.outcome.status == TestStatus::timeout &&
         (trial.header.out_of_steps != 0 ? trial.header.had_threads != 0
                                         : trial.process.ending == Ending::time_limit);
}

TrialOptions options_to_confirm(const Trial& doubtful, TrialOptions options,
                                const TestCommand& command, const TestBatch& batch) {
  if (doubtful.header.out_of_steps != 0) {
    // A thread that spins while it waits for another takes as many steps as the scheduler likes.
    options.arming.step_budget = 0;
    options.limits.cpu_seconds = 0;
  }
  // A loop is to use up its grace period, which is CPU time, even on a busy machine.
  const std::uint64_t budget = options.arming.step_budget;
  const double grace =
      budget != 0 && doubtful.header.steps > budget ? options.arming.cpu_seconds : 0;
  options.limits.seconds =
      std::min(3 + (10 * batch.needs.seconds) + (8 * grace), longest_allowed(command, batch));
  return options;
}

bool shows_timeout_is_fair(const Trial& control, const Limits& limits) {
  return control.passed() && 3 * control.process.used.seconds <= limits.seconds;
}

} // namespace assay
