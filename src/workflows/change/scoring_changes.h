// `--since`: changes to what is scored, which can raise the score without a better test.
#pragma once

#include "model/result.h"
#include "model/scoring_change.h"
#include "support/console.h"
#include "support/files.h"

namespace assay {

/// What has changed since the merge base with `revision` that makes a score easier to get.
/// For a run that scores a change, the changed code is the point, and is not among them.
/// With `is_thorough` it also looks at the tests and at what the build compiles, which takes a
/// parse of the earlier revision.
ScoringChanges scoring_changes_since(const std::string& revision, const RunResult& result,
                                     const fs::path& project, bool is_thorough, unsigned jobs,
                                     Console& console);

} // namespace assay
