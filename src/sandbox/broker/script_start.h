#pragma once

#include "sandbox/broker/call.h"
#include "sandbox/broker/view.h"

namespace assay {

/// The interpreter that a file's `#!` line names, and its one argument if there is any. Empty for a
/// file that is no script.
std::vector<std::string> interpreter_of(const std::string& file);

/// If `script` has a `#!` line, makes this `execve` start its interpreter as the kernel would. The
/// kernel itself would look for that outside the view, and would tell it the script's real path.
std::optional<Edit> start_of_script(const Call& call, const View& view, const Place& script);

} // namespace assay
