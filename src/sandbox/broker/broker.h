// The part of the sandbox that needs no privilege: a process that stays outside, and that rules on
// the system calls of those inside. It contains accidents. A hostile program could change a path
// between the broker's look and the kernel's, and only Landlock or bubblewrap would then hold.
#pragma once

#include "sandbox/policy.h"

namespace assay {

/// Like `serve_requests`, with the supervisor in a child process that is held to the policy.
/// Returns once the supervisor and all that it started have ended. It needs a process to itself.
void serve_in_sandbox(const Policy& policy, int socket);

} // namespace assay
