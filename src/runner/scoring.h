// Decides mutants, proves what it can of the rest, and gives the result.
#pragma once

#include "runner/campaign.h"

namespace assay {

struct Scoring {
  Engine engine = Engine::fast;
  bool proves = true; ///< If the configuration agrees.
};

/// After a probe. `mutants` may hold ignored ones, which are only listed.
RunResult score(Campaign& campaign, const std::vector<std::size_t>& mutants, Scoring scoring);

/// Probes too. Refuses if there is nothing to measure.
RunResult score_all(Campaign& campaign, Scoring scoring);

} // namespace assay
