// Lets mutants share the part of a test that runs before they make any difference. The test runs
// once without a mutant, as the leader. It stops where each mutant first infects it, and that
// mutant's runs are forked from there.
#pragma once

#include "execution/trial.h"

namespace assay {

/// Whether its program is one that a fork could stand in for.
bool can_be_led(const TestSet& set, const TestBatch& batch);

using TrialsByPoint = std::map<std::uint32_t, std::vector<Trial>>;

/// Makes a mutant's trials with `fork`, which starts each where the leader has stopped.
using StopVisitor = std::function<std::vector<Trial>(std::uint32_t point, const TrialRunner& fork)>;

/// `points` are of one function, so that the same bodies run plain as for each of them alone, and
/// leave the same behind on the stack. They are in rising order. Those at which the leader could
/// not stop get no trials, nor do those with a trial that the machine may have spoilt. None has any
/// unless the leader passed in the end: it has been through the same forks and longer waits, so it
/// is their control.
TrialsByPoint lead(Worker& worker, const TestSet& set, const TestBatch& batch,
                   const LimitConfig& limits, const std::vector<std::uint32_t>& points,
                   const StopVisitor& visit);

} // namespace assay
