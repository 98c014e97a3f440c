// The files that make up a fuzzed program beyond those that its command names: its libraries, the
// modules that it imports, and the programs that a script starts.
#pragma once

#include "fuzz/target.h"

namespace assay {

/// The absolute paths that a run has opened or started, outside the campaign's `scratch` folder.
/// None if the sandbox did not note them.
std::vector<std::string> files_used_by(const ProcessResult& run, const fs::path& scratch);

/// Empty for a file that is not there.
std::string version_of_file(const std::string& path);

} // namespace assay
