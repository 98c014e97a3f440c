// `--since`: changes to what is scored, which can raise the score without a better test.
#pragma once

#include "model/result.h"
#include "model/scoring_change.h"
#include "support/files.h"

namespace assay {

/// What has changed since the merge base with `revision` that affects the score, other than tests.
/// For a run that scores a change, the changed code is the point, and is not among them.
ScoringChanges scoring_changes_since(const std::string& revision, const RunResult& result,
                                     const fs::path& project);

} // namespace assay
