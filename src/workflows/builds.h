// Decides the mutants that need a build of their own, here or on the nodes of a cluster.
#pragma once

#include "cluster/cluster.h"
#include "cluster/node.h"
#include "engine/dispatch.h"
#include "workspace/workspace.h"

namespace assay {

struct BuildRules {
  unsigned layouts = 0; ///< See `Confirmer`.
  bool matrix = false;
  /// Programs that a build runs do not take turns at a port as tests do.
  bool may_overlap = false;
};
ASSAY_SERIALIZABLE(BuildRules, layouts, matrix, may_overlap)

struct BuildWork {
  Workspace& workspace;
  WorkerSite site; ///< Of that workspace.
  const TestSet& tests;
  const Probe& probe;
  BuildRules rules;
};

void decide_builds(const BuildWork& work, const MutantsToBuild& mutants, const DecisionSink& sink);

/// In its place, for the shared workspace.
void spread_builds(Cluster& cluster, const BuildWork& work, const MutantsToBuild& mutants,
                   const DecisionSink& sink);

void work_on_builds(const Node& node);

} // namespace assay
