// The search for proofs, as a job for a cluster.
#pragma once

#include "cluster/cluster.h"
#include "cluster/node.h"
#include "equivalence/prover.h"

namespace assay {

/// Each part is of one file, which a node must compile for it. Fewer than two are not worth a wait
/// in the queue.
std::vector<Candidates> split_candidates(const Plan& plan, const Candidates& candidates,
                                         std::size_t shards);

/// In the place of `prove_equivalent`. `progress` advances by one for each candidate.
Proofs spread_proofs(Cluster& cluster, const Plan& plan, const std::vector<Candidates>& parts,
                     const PlanInput& input, Progress& progress);

void work_on_proofs(const Node& node);

} // namespace assay
