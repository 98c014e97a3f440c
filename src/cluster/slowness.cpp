#include "cluster/slowness.h"

#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

/// Those that take most steps in a second, since a test that sleeps is as quick on any machine.
/// Long ones come last, as each shard runs them.
std::vector<std::uint32_t> yardsticks(const Probe& probe) {
  constexpr std::size_t wanted = 3;
  constexpr double long_seconds = 2;
  std::vector<std::uint32_t> batches;
  for (std::uint32_t batch = 0; batch < probe.batches.size(); ++batch) {
    const TestBatch& group = probe.batches[probe.group_of[batch]];
    if (!group.is_linked && group.shared_folders.empty()) {
      batches.push_back(batch);
    }
  }
  const auto rank = [&](std::uint32_t position) {
    const TestBatch& batch = probe.batches[position];
    return std::pair(std::max(batch.needs.seconds, long_seconds),
                     -static_cast<double>(batch.steps) / (batch.needs.seconds + 1e-3));
  };
  std::ranges::stable_sort(batches, {}, rank);
  const auto short_ones = static_cast<std::size_t>(std::ranges::count_if(
      batches, [&](std::uint32_t batch) { return rank(batch).first <= long_seconds; }));
  batches.resize(std::min(batches.size(), std::clamp<std::size_t>(short_ones, 1, wanted)));
  return batches;
}

/// The quickest of a few runs that pass, since the first finds the caches cold. Or else one that
/// has failed.
Trial best_run(Worker& worker, const TestSet& set, const TestBatch& batch,
               const LimitConfig& limits) {
  // Not the time that the test declares, which is for a machine of the usual speed.
  const TrialOptions options{.limits = {.seconds = static_cast<double>(limits.baseline_seconds)}};
  const auto seconds = [](const Trial& trial) {
    return trial.passed() ? trial.process.used.seconds : HUGE_VAL;
  };
  Trial best = run_trial(worker, set, batch, options);
  for (int more = batch.needs.seconds < 1 || !best.passed() ? 2 : 0; more > 0; --more) {
    if (Trial next = run_trial(worker, set, batch, options); seconds(next) < seconds(best)) {
      best = std::move(next);
    }
  }
  return best;
}

} // namespace

Timings time_some_tests(Worker& worker, const TestSet& set, const Probe& probe,
                        const LimitConfig& limits) {
  Timings timings;
  for (const std::uint32_t batch : yardsticks(probe)) {
    if (const Trial trial = best_run(worker, set, probe.batches[batch], limits); trial.passed()) {
      timings[batch] = trial.process.used.seconds;
    }
  }
  return timings;
}

double slowness_beside(const Timings& timings, Worker& worker, const TestSet& set,
                       const Probe& probe, const LimitConfig& limits) {
  double slowness = 1;
  for (const auto& [batch, seconds] : timings) {
    const Trial trial = best_run(worker, set, probe.batches[batch], limits);
    if (!trial.passed()) {
      throw failure("on this node, and without any mutant, {}:\n{}Check that it has what the tests "
                    "need, or leave it out with --sbatch=--exclude=NODE.",
                    verdict_of(trial, Method::shared).reason, quote_tail(trial.process.output, 5));
    }
    slowness = std::max(slowness, trial.process.used.seconds / std::max(seconds, 1e-4));
  }
  return slowness;
}

} // namespace assay
