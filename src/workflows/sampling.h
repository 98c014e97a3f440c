// Estimates the score from a random part of the mutants.
#pragma once

#include "workflows/results.h"

namespace assay {

/// By a hash of the seed and each id. So the order is the same on every machine, a larger sample
/// holds a smaller one, and an edit leaves most of a sample in it.
std::vector<std::size_t> shuffled(const Plan& plan, const std::vector<std::size_t>& mutants,
                                  std::uint64_t seed);

struct SampleRequest {
  std::uint64_t seed = 1;
  std::optional<std::size_t> size;
  std::optional<double> seconds; ///< On `clock`.
  Stopwatch clock;
};

/// Says how long deciding them will take, and returns the seconds.
double announce_time(Decider& decider, const Mutants& mutants, RunLog& log);

/// Decides all of them, in ever larger random samples with an estimate after each. Gives the last
/// sample if it is interrupted.
Decided decide_with_estimates(Decider& decider, const Planned& planned, const Mutants& mutants,
                              RunLog& log);

/// In their random order: as many as the request may come to decide.
Mutants draw_sample(const Planned& planned, const Mutants& mutants, const SampleRequest& request,
                    unsigned jobs);

/// If the sample takes in all of `mutants`, the result is no estimate.
Decided decide_sample(Decider& decider, const Planned& planned, const Mutants& mutants,
                      const SampleRequest& request, Session& session);

} // namespace assay
