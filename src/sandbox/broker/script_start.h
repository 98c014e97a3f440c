#pragma once

#include "sandbox/broker/call.h"
#include "sandbox/broker/view.h"

namespace assay {

/// If `script` has a `#!` line, makes this `execve` start its interpreter as the kernel would. The
/// kernel itself would look for that outside the view, and would tell it the script's real path.
std::optional<Edit> start_of_script(const Call& call, const View& view, const Place& script);

} // namespace assay
