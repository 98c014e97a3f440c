#pragma once

#include "support/files.h"

#include <vector>

namespace assay {

/// A hash of the program, and of the files that its command line names.
std::string version_of_program(const std::vector<std::string>& argv, const fs::path& directory);

} // namespace assay
