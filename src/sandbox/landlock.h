// The kernel's own guard on files. See landlock(7).
#pragma once

#include "sandbox/policy.h"

namespace assay {

/// The first versions of the ABI with these rights. The broker stands in for what is missing.
constexpr int landlock_with_renames = 2;
constexpr int landlock_with_truncation = 3;
constexpr int landlock_with_device_control = 5;
constexpr int landlock_with_scopes = 6;

/// 0 if the kernel has no Landlock, or this process may not use it.
int landlock_version();

/// From now on, this thread and all that it starts write only in the policy's writable mounts.
void enter_landlock(const Policy& policy);

} // namespace assay
