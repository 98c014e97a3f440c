// A mutant that passes the cases which it infects must also pass their whole program, since it may
// leave something behind that fails a later case. That is rare, so many such mutants are on in one
// run. If it fails they are halved, until each has passed or is alone.
#pragma once

#include "engine/switching.h"

namespace assay {

constexpr std::size_t most_in_a_joint_run = 32;

struct LikelySurvivor {
  SwitchTask task;
  Decision decision;          ///< With the groups that it still owes.
  std::size_t neighbours = 0; ///< Of those that have the same, one could hide another.
};

/// Runs the groups that they owe, and adds to their footprints. One that passes them all goes to
/// `sink`, and any other still owes. They are in the order of the plan.
void run_jointly(std::vector<LikelySurvivor>& survivors, const SwitchSetting& setting,
                 const std::vector<TrialRunner>& runners, const DecisionSink& sink);

} // namespace assay
