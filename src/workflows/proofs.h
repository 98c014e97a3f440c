// The last stage: asks the prover which mutants are equivalent.
#pragma once

#include "workflows/decider.h"

namespace assay {

/// Those of these mutants that the prover shows to be equivalent. Its answers are stored.
std::set<std::size_t> find_equivalent(Session& session, const Planned& planned,
                                      const Mutants& mutants);

/// The same for those that no test detected, unless proofs are turned off.
std::set<std::size_t> prove(Session& session, const Planned& planned, const Verdicts& verdicts,
                            const Scoring& scoring);

} // namespace assay
