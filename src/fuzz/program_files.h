// The files that make up a fuzzed program beyond those that its command names: its libraries, the
// modules that it imports, and the programs that a script starts.
#pragma once

#include "fuzz/target.h"

namespace assay {

/// What a run has consulted, in the form of `Reads`. Nothing if the sandbox did not note it. The
/// names in a folder above one of the `ledgers` are left out, since assay adds to them.
std::vector<std::string> reads_of_run(const ProcessResult& run, const FuzzPlace& place,
                                      const std::vector<fs::path>& ledgers);

/// Changes when what the read finds does. A file of the `project` also changes with the passing
/// variables that it names.
std::string version_of_read(const std::string& read, const fs::path& project);

} // namespace assay
