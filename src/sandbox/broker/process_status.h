#pragma once

#include "sandbox/broker/guards.h"

namespace assay {

/// Test frameworks read /proc/self/status to learn whether a debugger traces them, and then break
/// into it at a failed check. For an `open` of that file, this gives one that names no tracer.
std::optional<Answer> status_without_tracer(const Call& call, const Place& opened,
                                            const Tracer& tracer);

} // namespace assay
