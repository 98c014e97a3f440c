#pragma once

#include "model/goalpost.h"
#include "model/result.h"
#include "support/files.h"

namespace assay {

/// What has changed since the merge base with `revision` that bears on the score and is no test.
/// For a run that scores a change, the changed code is the point, and is not among them.
Goalposts goalposts_since(const std::string& revision, const RunResult& result,
                          const fs::path& project);

} // namespace assay
