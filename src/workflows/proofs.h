// The last stage: asks the prover which mutants are equivalent.
#pragma once

#include "equivalence/prover.h"
#include "workflows/decider.h"

namespace assay {

/// What the prover shows of these mutants. Its answers are stored. The solver is spared those that
/// no test reaches, which may be very many and are seldom read.
Proofs find_equivalent(Session& session, const Planned& planned, const Verdicts& verdicts,
                       Cluster* cluster = nullptr);

/// The same for those that no test detected, unless proofs are turned off.
Proofs prove(Session& session, const Planned& planned, const Verdicts& verdicts,
             const Scoring& scoring);

} // namespace assay
