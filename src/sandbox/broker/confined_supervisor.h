#pragma once

#include "process/channel.h"
#include "process/child.h"
#include "sandbox/broker/guards.h"

namespace assay {

/// The inside of the sandbox. Gives up this process's rights, sends the broker the filter's
/// listener through `handover`, and then serves the requests on `socket`.
void serve_as_confined_supervisor(const Guarded& guarded, const Rules& rules,
                                  const Descriptor& handover, int socket);

} // namespace assay
