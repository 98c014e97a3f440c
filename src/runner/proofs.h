#pragma once

#include "runner/campaign.h"

namespace assay {

/// Those of these mutants that the prover shows to be equivalent. Its answers are stored.
std::set<std::size_t> find_equivalent(Campaign& campaign, const std::vector<std::size_t>& mutants);

/// Those that no test detected.
std::vector<std::size_t> undetected_among(const Verdicts& verdicts);

} // namespace assay
