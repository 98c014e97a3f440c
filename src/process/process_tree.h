// The descendants of this process. It must be their subreaper, so that none can leave the tree.
#pragma once

#include "process/command.h"

#include <sys/types.h>

#include <set>

namespace assay {

std::vector<pid_t> threads_of(pid_t process);
std::vector<pid_t> descendants_of(pid_t ancestor);
/// `id` may be a thread's.
bool is_descendant(pid_t id, pid_t ancestor);

/// The memory, disk and processes that all descendants use now, apart from `spared` themselves.
Limits measure_descendants(const std::set<pid_t>& spared);

/// Kills and reaps every descendant, apart from `spared` themselves.
void kill_descendants(const std::set<pid_t>& spared);

} // namespace assay
