// From one script for each mutant to a few small ones for all.
#pragma once

#include "support/progress.h"
#include "witness/target_mutant.h"

namespace assay::witness {

using Kills = std::map<std::size_t, Kill>; ///< By the position of the target.

/// What will be one test.
struct Case {
  Script script;
  Outcome original;
  std::map<std::size_t, Outcome> mutants; ///< Those that it kills, by the position of the target.
};

/// Advances `progress` once for each kill.
Kills shrink(Kills kills, const std::vector<TargetMutant>& targets, const Api& api,
             const HarnessRunner& runner, Progress& progress);

/// Each mutant is in one case. The cases are in the order of their first mutants.
std::vector<Case> merge(const Kills& kills, const std::vector<TargetMutant>& targets,
                        const HarnessRunner& runner);

} // namespace assay::witness
