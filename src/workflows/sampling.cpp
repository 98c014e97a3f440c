#include "workflows/sampling.h"

#include "support/hash.h"
#include "support/text.h"

#include <algorithm>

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

} // namespace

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
  Verdicts verdicts = decide_within(decider, order, request);
  if (verdicts.size() == population) {
    return {mutants, std::move(verdicts)};
  }
  order.resize(verdicts.size());
  std::ranges::sort(order);
  return {order, std::move(verdicts), population, Sample{request.seed, order.size()}};
}

} // namespace assay
