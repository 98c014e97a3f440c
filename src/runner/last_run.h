// Spares a run that would only repeat the last one.
#pragma once

#include "runner/scoring.h"

namespace assay {

/// The stored result, if the project, the options and the environment are as they were for it.
/// `output` is where the result is to go, which is no change to the project.
std::optional<RunResult> result_if_unchanged(Session& session, const CampaignOptions& options,
                                             Scoring scoring, const fs::path& output);

/// Like `score_all`, and notes what the result came from.
RunResult score_all_and_note_origin(Session& session, const CampaignOptions& options,
                                    Scoring scoring, const fs::path& output);

} // namespace assay
