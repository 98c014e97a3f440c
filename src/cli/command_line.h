#pragma once

#include "support/console.h"
#include "support/error.h"

#include <vector>

namespace assay {

/// Parses the arguments and executes the command that they name.
ExitCode run_command_line(std::vector<std::string> words, Console& console);

} // namespace assay
