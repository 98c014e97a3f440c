#pragma once

#include "support/files.h"

#include <string>
#include <vector>

namespace assay {

/// Runs the user's compiler in the build's place, with what assay needs added, and logs the run.
/// `tools` holds the runtime's sources. Returns the compiler's exit status.
int run_compiler(std::vector<std::string> argv, const fs::path& tools);

} // namespace assay
