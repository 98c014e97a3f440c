// Sends each mutant to the engine that can decide it.
#pragma once

#include "engine/exposures.h"
#include "engine/switching.h"

namespace assay {

/// Positions in the plan.
using Mutants = std::vector<std::size_t>;
using Verdicts = std::map<std::size_t, Verdict>;

/// Each of the lanes calls it from a thread of its own.
using BuildDecider = std::function<Verdict(const Mutant&, std::size_t lane)>;
/// Decides runs of switched mutants, here or on other machines.
using SwitchDecider = std::function<void(const std::vector<SwitchRun>&, const DecisionSink&)>;

/// Decides those of `mutants` that have a switch and are not `known`. Returns those that need a
/// build of their own: the ones without a switch, and survivors that act beyond their switch.
Mutants decide_with_switches(const Mutants& mutants, const Verdicts& known,
                             const Exposures& exposures, const SwitchDecider& decide, RunLog& log,
                             const DecisionSink& sink);

/// A survivor that no test reaches becomes `no_coverage`, which a build alone cannot tell.
void decide_with_builds(const Mutants& mutants, const Exposures& exposures, std::size_t lanes,
                        const BuildDecider& decide, RunLog& log, const DecisionSink& sink);

} // namespace assay
