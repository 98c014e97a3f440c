#include "process/process_tree.h"
#include "sandbox/broker/guards.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

namespace assay {
namespace {

Rules rules_for_resources(const CommandState& command) {
  Rules rules;
  for (const char* name : {"prlimit64", "sched_setaffinity", "sched_setscheduler", "sched_setparam",
                           "sched_setattr"}) {
    rules.push_back({name,
                     [&command](const Call& call) { return aim_at(call.integer(0), command); },
                     {Condition::not_zero(0)}});
  }
  rules.push_back({"setpriority", [&command](const Call& call) {
                     const pid_t id = call.integer(1);
                     return call.integer(0) == PRIO_USER
                                ? Answer::error(EPERM)
                                : aim_at(call.integer(0) == PRIO_PGRP ? -id : id, command);
                   }});
  return rules;
}

} // namespace

Answer aim_at(pid_t id, const CommandState& command) {
  const auto is_in_group = [&](pid_t process) { return ::getpgid(process) == -id; };
  const bool is_own =
      id == 0 || (id > 0 ? is_descendant(id, command.supervisor)
                         : std::ranges::any_of(descendants_of(command.supervisor), is_in_group));
  return is_own ? Answer() : Answer::error(ESRCH);
}

Rules rules_for_processes(const Guarded& guarded) {
  Rules rules = guarded.policy.needs_landlock() ? rules_for_resources(guarded.command) : Rules();
  // The broker could no longer read the arguments of a process that has hidden its memory.
  rules.push_back({.call = "prctl", .when = {Condition::equals(0, PR_SET_DUMPABLE)}});
  return rules;
}

} // namespace assay
