// The mutants that have switches, as a job for a cluster.
#pragma once

#include "cluster/cluster.h"
#include "cluster/node.h"
#include "engine/switching.h"

namespace assay {

/// In the place of `decide_switches`.
void spread_switches(Cluster& cluster, const LockedProject& project, const WorkerSite& site,
                     const SwitchSetting& setting, const std::vector<SwitchRun>& runs,
                     const DecisionSink& sink);

void work_on_switches(const Node& node);

} // namespace assay
