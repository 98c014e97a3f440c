// The files that make up a fuzzed program beyond those that its command names: its libraries, the
// modules that it imports, and the programs that a script starts.
#pragma once

#include "fuzz/target.h"

#include <map>

namespace assay {

/// By absolute path. Empty for a file that is not there.
using FileVersions = std::map<std::string, std::string>;

/// Those that the program and the oracle open for an empty input. None if the sandbox cannot tell.
FileVersions program_files(const FuzzSettings& settings, const FuzzPlace& place);

bool are_unchanged(const FileVersions& files);

} // namespace assay
