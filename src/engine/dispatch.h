// Sends each mutant to the engine that can decide it.
#pragma once

#include "engine/exposures.h"
#include "engine/switching.h"

namespace assay {

/// Positions in the plan.
using Mutants = std::vector<std::size_t>;
using Verdicts = std::map<std::size_t, Verdict>;

/// By their positions in the plan.
using MutantsToBuild = std::vector<std::pair<std::size_t, Mutant>>;

/// These two decide mutants, here or on other machines.
using BuildDecider = std::function<void(const MutantsToBuild&, const DecisionSink&)>;
using SwitchDecider = std::function<void(const std::vector<SwitchRun>&, const DecisionSink&)>;

/// Decides those of `mutants` that have a switch and are not `known`. Returns those that need a
/// build of their own: the ones without a switch, and survivors that act beyond their switch.
Mutants decide_with_switches(const Mutants& mutants, const Verdicts& known,
                             const Exposures& exposures, const SwitchDecider& decide, RunLog& log,
                             const DecisionSink& sink);

/// A survivor that no test reaches becomes `no_coverage`, which a build alone cannot tell.
void decide_with_builds(const Mutants& mutants, const Exposures& exposures,
                        const BuildDecider& decide, RunLog& log, const DecisionSink& sink);

} // namespace assay
