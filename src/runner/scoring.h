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

/// The same, for mutants that have been decided.
RunResult score_decided(Campaign& campaign, const std::vector<std::size_t>& mutants,
                        const Verdicts& verdicts, Scoring scoring);

/// For the result of a whole project.
void refuse_if_none_compiles(const RunResult& result);

/// Probes too. Refuses if there is nothing to measure.
RunResult score_all(Campaign& campaign, Scoring scoring);

} // namespace assay
