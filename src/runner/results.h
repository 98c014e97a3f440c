// Turns what a campaign knows into the plain values that the store keeps and the reports read.
#pragma once

#include "runner/campaign.h"

namespace assay {

/// The mutants without verdicts, but for `ignored`. Needs no probe.
RunResult result_of_listing(const Campaign& campaign);

/// Tests and coverage, without mutants.
RunResult result_of_probe(const Campaign& campaign);

/// With these mutants, each of which is ignored or has a verdict.
RunResult result_of_run(const Campaign& campaign, Engine engine,
                        const std::vector<std::size_t>& mutants, const Verdicts& verdicts,
                        const std::set<std::size_t>& proved);

} // namespace assay
