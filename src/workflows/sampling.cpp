#include "workflows/sampling.h"

#include "analysis/estimate.h"
#include "support/hash.h"
#include "support/interrupt.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

/// Fewer give an interval too wide to be of much use.
constexpr std::size_t fewest = 30;

Mutants first_of(Mutants order, std::size_t count) {
  order.resize(std::min(count, order.size()));
  std::ranges::sort(order);
  return order;
}

/// It is decided even if the budget is spent, so that there is always a figure.
std::size_t first_round_within(double seconds, Decider& decider, const Mutants& order) {
  constexpr double always_affordable = 10;
  constexpr std::size_t step = 5;
  std::size_t size = fewest;
  while (size > step &&
         decider.forecast(first_of(order, size)) > std::max(seconds, always_affordable)) {
    size -= step;
  }
  return size;
}

/// Decides ever longer beginnings of `order`. A round counts whole or not at all, since the mutants
/// that happen to end first are not a random sample: kills are quicker than survivals.
Verdicts decide_within(double budget, const Stopwatch& whole_run, Decider& decider,
                       const Mutants& order) {
  constexpr double share_for_proofs = 0.1;
  const auto time_left = [&] { return (budget * (1 - share_for_proofs)) - whole_run.seconds(); };
  Stopwatch round;
  Verdicts verdicts =
      decider.decide(first_of(order, first_round_within(time_left(), decider, order)));
  for (std::size_t added = verdicts.size(); verdicts.size() < order.size();) {
    // Half of the time left, in case the next mutants are slower.
    const double fitting = time_left() / 2 / round.seconds() * static_cast<double>(added);
    added = static_cast<std::size_t>(
        std::clamp(fitting, 0.0, 3.0 * static_cast<double>(verdicts.size())));
    round = {};
    if (added < std::min({fewest / 3, verdicts.size() / 2, order.size() - verdicts.size()}) ||
        !finishes_within(
            time_left(),
            [&] { verdicts = decider.decide(first_of(order, verdicts.size() + added)); })) {
      break;
    }
  }
  return verdicts;
}

std::string estimate_so_far(const Verdicts& verdicts, std::size_t population) {
  Ratio seen;
  for (const auto& [index, verdict] : verdicts) {
    seen.part += is_detected(verdict.status) ? 1 : 0;
    seen.total += is_detected(verdict.status) || is_undetected(verdict.status) ? 1 : 0;
  }
  const Interval interval = interval_for(seen, {verdicts.size(), population});
  return fmt::format("Estimate from {} of {}: {:.0f}% ({:.0f}% to {:.0f}%)",
                     with_commas(verdicts.size()), count_of(population, "mutant"),
                     seen.percent().value_or(0), std::floor(interval.low),
                     std::ceil(interval.high));
}

} // namespace

double announce_time(Decider& decider, const Mutants& mutants, RunLog& log) {
  const double seconds = decider.forecast(mutants);
  if (seconds > 0) {
    log.console.note(seconds < 5 ? "The mutants will take a few seconds"
                                 : "The mutants will take about " + format_duration(seconds));
  }
  return seconds;
}

Decided decide_with_estimates(Decider& decider, const Planned& planned, const Mutants& mutants,
                              RunLog& log) {
  const Sample usual{SampleRequest().seed};
  const Mutants order = shuffled(planned.plan(), planned.counted_among(mutants), usual.seed);
  Decided so_far{.chosen_from = order.size(), .is_interrupted = true};
  try {
    // Neighbours share much of their work, which a sample keeps them from.
    const std::size_t largest = std::max(4 * fewest, order.size() / 8);
    for (std::size_t size = fewest; size < order.size() && size <= largest; size *= 4) {
      so_far.verdicts = decider.decide(first_of(order, size));
      so_far.mutants = first_of(order, size);
      so_far.sample = Sample{usual.seed, size};
      log.console.note(estimate_so_far(so_far.verdicts, order.size()) +
                       ". Ctrl-C ends with a report of that.");
    }
    decider.check_again();
    return {mutants, decider.decide(mutants)};
  } catch (const Error& error) {
    if (error.code() != ExitCode::interrupted || !so_far.sample) {
      throw;
    }
  }
  dismiss_interrupts();
  log.warn("the run was interrupted, so the score is an estimate. The next run goes on from here.");
  return so_far;
}

std::vector<std::size_t> shuffled(const Plan& plan, const std::vector<std::size_t>& mutants,
                                  std::uint64_t seed) {
  std::map<std::string, std::size_t> by_hash;
  for (const std::size_t index : mutants) {
    by_hash[hash_of_parts({std::to_string(seed), plan.mutants[index].mutant.id})] = index;
  }
  std::vector<std::size_t> order;
  order.reserve(by_hash.size());
  for (const auto& [hash, index] : by_hash) {
    order.push_back(index);
  }
  return order;
}

Mutants draw_sample(const Planned& planned, const Mutants& mutants, const SampleRequest& request,
                    unsigned jobs) {
  constexpr double most_in_a_second = 300; // For one job.
  Mutants order = shuffled(planned.plan(), planned.counted_among(mutants), request.seed);
  order.resize(std::min(order.size(), request.size.value_or(SIZE_MAX)));
  if (request.seconds) {
    const double most = std::max<double>(*request.seconds * jobs * most_in_a_second, fewest);
    order.resize(static_cast<std::size_t>(std::min(static_cast<double>(order.size()), most)));
  }
  return order;
}

Decided decide_sample(Decider& decider, const Planned& planned, const Mutants& mutants,
                      const SampleRequest& request, Session& session) {
  RunLog& log = session.log;
  Mutants order = draw_sample(planned, mutants, request, session.project.jobs);
  const std::size_t population = planned.counted_among(mutants).size();
  if (!request.seconds) {
    announce_time(decider, order, log);
  }
  Verdicts verdicts = request.seconds
                          ? decide_within(*request.seconds, request.clock, decider, order)
                          : decider.decide(first_of(order, order.size()));
  if (request.seconds && request.clock.seconds() > *request.seconds) {
    log.warn(fmt::format(
        "the build, the probe and the smallest sample took {}, which is more than the budget.",
        format_duration(request.clock.seconds())));
  }
  if (verdicts.size() == population) {
    return {mutants, std::move(verdicts)};
  }
  order.resize(verdicts.size());
  std::ranges::sort(order);
  return {order, std::move(verdicts), population, Sample{request.seed, order.size()}};
}

} // namespace assay
