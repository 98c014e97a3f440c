// Tells, without building or testing, that a run would only repeat the last one.
#pragma once

#include "runner/scoring.h"

namespace assay {

/// Like `score_all`, but gives the stored result if nothing that led to it has changed. `output` is
/// a file that the result will be written to, or empty.
RunResult score_all_unless_unchanged(Session& session, const CampaignOptions& options,
                                     Scoring scoring, const fs::path& output);

} // namespace assay
