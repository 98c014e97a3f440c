#pragma once

#include "cli/command.h"
#include "trace/classifier.h"

namespace assay {

Option judge_option(std::string& command);

/// Asks the user's command, through a shell. Empty if there is no command.
trace::Judge judge_by(const std::string& command, const Invocation& invocation);

} // namespace assay
