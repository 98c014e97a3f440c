// `assay witness`: chooses the mutants, finds their witnesses and stores them.
#pragma once

#include "workflows/stages.h"
#include "workflows/witness/find_witnesses.h"

namespace assay {

/// Without `ids`, for all that the last run left undetected. If that run is not of this code and
/// these tests, it scores them first.
WitnessResult run_witness(Session& session, const std::vector<std::string>& ids,
                          const TestChoice& tests, const WitnessOptions& options);

} // namespace assay
