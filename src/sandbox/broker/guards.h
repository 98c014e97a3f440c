// The rules by which the broker answers, one set for each thing that a mutant could harm.
#pragma once

#include "sandbox/broker/filter.h"
#include "sandbox/broker/lookup_log.h"
#include "sandbox/broker/tracer.h"
#include "sandbox/broker/view.h"

#include <atomic>
#include <chrono>
#include <map>

namespace assay {

/// In memory that the broker shares with the supervisor, which runs the commands.
struct CommandState {
  std::atomic<pid_t> supervisor = 0;
  std::atomic<unsigned> number = 0; ///< Counts the commands.
  /// See `Request::shares_ports`, `Ending::wants_ports` and `ProcessResult::has_written`.
  std::atomic<bool> shares_ports = false;
  std::atomic<bool> wants_ports = false;
  std::atomic<bool> has_written = false;

  /// Seconds of the steady clock. The time that it takes to copy a large file is not the command's.
  std::atomic<double> spent_on_copies = 0;
  std::atomic<double> copying_since = 0; ///< 0 between copies.

  LookupLog lookups;
};

inline double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Guarded {
  const Policy& policy;
  const View& view;
  CommandState& command;
  Tracer& tracer;
  /// For each writable folder, a descriptor that the supervisor holds open.
  const std::map<std::string, int>& folders;
};

/// Leads paths into the view, and refuses to change what lies outside its writable folders.
Rules rules_for_files(const Guarded& guarded);
/// Lets programs reach only the sockets that they have made themselves.
Rules rules_for_sockets(const Guarded& guarded);
/// Lets programs signal only each other, and keeps signals from interrupting the broker.
Rules rules_for_signals(const Guarded& guarded);
/// Lets programs limit or slow only each other.
Rules rules_for_processes(const Guarded& guarded);
/// Gives programs System V objects and message queues of their own, which end with the rules.
Rules rules_for_ipc(const Guarded& guarded);

/// As in a PID namespace, other processes do not exist. A negative id is a group's, as for `kill`.
Answer aim_at(pid_t id, const CommandState& command);

} // namespace assay
