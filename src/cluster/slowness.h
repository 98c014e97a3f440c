// How much slower a node is than the machine of the probe, by the time that both take for the same
// few tests.
#pragma once

#include "execution/probe.h"

namespace assay {

/// Seconds, by position in `Probe::batches`.
using Timings = std::map<std::uint32_t, double>;

Timings time_some_tests(Worker& worker, const TestSet& set, const Probe& probe,
                        const LimitConfig& limits);

/// At least 1: a faster node keeps the limits, so that noise in the measure can stop no test early.
/// Fails if one of the tests does not pass here.
double slowness_beside(const Timings& timings, Worker& worker, const TestSet& set,
                       const Probe& probe, const LimitConfig& limits);

} // namespace assay
