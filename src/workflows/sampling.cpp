#include "workflows/sampling.h"

#include "support/hash.h"
#include "support/text.h"

#include "analysis/estimate.h"
#include "support/interrupt.h"
#include <algorithm>
#include <cmath>

namespace assay {
namespace {

/// Decided even if the budget is spent, so that there is always a figure.
constexpr std::size_t fewest = 30;

/// Decides ever longer beginnings of `order`. A round is never cut short, since the mutants that
/// happen to end first are not a random sample: kills are quicker than survivals.
Verdicts decide_within(Decider& decider, const Mutants& order, const SampleRequest& request) {
  constexpr double share_for_proofs = 0.1;
  Verdicts verdicts;
  for (std::size_t size = request.seconds ? fewest : order.size(); size > 0;) {
    std::vector<std::size_t> round(order.begin() + std::ssize(verdicts), order.end());
    round.resize(std::min(size, round.size()));
    std::ranges::sort(round);
    const Stopwatch clock;
    verdicts.merge(decider.decide(round));
    if (verdicts.size() == order.size()) {
      break;
    }
    // Half of the time left, in case the next mutants are slower.
    const double left = (*request.seconds * (1 - share_for_proofs)) - request.clock.seconds();
    const double fitting = left / 2 / clock.seconds() * static_cast<double>(round.size());
    size = static_cast<std::size_t>(
        std::clamp(fitting, 0.0, 3.0 * static_cast<double>(verdicts.size())));
    size = size < std::min(fewest / 3, order.size() - verdicts.size()) ? 0 : size;
  }
  return verdicts;
}

Mutants first_of(Mutants order, std::size_t count) {
  order.resize(std::min(count, order.size()));
  std::ranges::sort(order);
  return order;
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
    for (std::size_t size = fewest; size < order.size(); size *= 2) {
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

Decided decide_sample(Decider& decider, const Planned& planned, const Mutants& mutants,
                      const SampleRequest& request, RunLog& log) {
  Mutants order = shuffled(planned.plan(), planned.counted_among(mutants), request.seed);
  const std::size_t population = order.size();
  order.resize(std::min(population, request.size.value_or(population)));
  if (request.seconds && request.clock.seconds() > *request.seconds) {
    log.warn(fmt::format("building and probing took {}, which is more than the "
                         "budget, so the sample is as small as it can be.",
                         format_duration(request.clock.seconds())));
  }
  if (!request.seconds) {
    announce_time(decider, order, log);
  }
  Verdicts verdicts = decide_within(decider, order, request);
  if (verdicts.size() == population) {
    return {mutants, std::move(verdicts)};
  }
  order.resize(verdicts.size());
  std::ranges::sort(order);
  return {order, std::move(verdicts), population, Sample{request.seed, order.size()}};
}

} // namespace assay
