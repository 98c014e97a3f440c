#include "process/process_tree.h"
#include "sandbox/broker/guards.h"
#include "sandbox/broker/registers.h"
#include "sandbox/landlock.h"

#include <fcntl.h>
#include <sys/ptrace.h>

#include <algorithm>
#include <csignal>

namespace assay {
namespace {

/// A handler for one of these gets a process watched. Test frameworks catch others, like SIGTERM,
/// just to report them, so for those a process is watched only when another sends it one.
std::vector<int> everyday_signals() {
  constexpr int first_real_time = 34;
  std::vector<int> signals{SIGHUP,  SIGQUIT, SIGUSR1, SIGUSR2,   SIGPIPE, SIGALRM,  SIGCHLD,
                           SIGCONT, SIGTSTP, SIGURG,  SIGVTALRM, SIGPROF, SIGWINCH, SIGIO};
  for (int signal = first_real_time; signal < NSIG; ++signal) {
    signals.push_back(signal);
  }
  return signals;
}

void watch_receivers(const Call& call, int signal, const Guarded& guarded) {
  const pid_t id = call.integer(0);
  if (signal == 0 || signal == SIGKILL || signal == SIGSTOP ||
      std::ranges::count(everyday_signals(), signal) > 0) {
    return;
  }
  if (id > 0) {
    // A thread takes the signal that it sends itself before its next call.
    if ((id != call.thread || threads_of(id).size() > 1) &&
        is_descendant(id, guarded.command.supervisor)) {
      guarded.tracer.watch(id);
    }
    return;
  }
  for (const pid_t process : descendants_of(guarded.command.supervisor)) {
    if (::getpgid(process) == (id == 0 ? ::getpgid(call.thread) : -id)) {
      guarded.tracer.watch(process);
    }
  }
}

/// The kernel's `sigaction` begins with the handler and the flags.
Answer note_handler(const Call& call, Tracer& tracer) {
  constexpr std::uint64_t ignore = 1;
  const std::uint64_t action = call.arguments[1];
  if (call.read_pointer(action).value_or(0) > ignore &&
      (call.read_pointer(action + call.pointer_size()).value_or(0) & SA_RESTART) == 0) {
    tracer.watch(call.thread);
  }
  return {};
}

Answer make_way_for_debugger(const Call& call, Tracer& tracer) {
  const bool is_of_caller = call.integer(0) == PTRACE_TRACEME;
  const pid_t thread = is_of_caller ? call.thread : call.integer(1);
  if (!tracer.traces(thread)) {
    return {};
  }
  tracer.let_go(thread);
  return is_of_caller ? Answer::error(starts_again) : Answer{.waits_for = thread};
}

bool lacks_scopes(const Policy& policy) {
  return policy.needs_landlock() && policy.landlock_version < landlock_with_scopes;
}

/// The call's first argument names a process or a thread.
Answer rule_on_signal(const Call& call, int signal, const Guarded& guarded) {
  const pid_t id = call.integer(0);
  const pid_t supervisor = guarded.command.supervisor;
  // A test that signals its parent, or everything, is not to end the supervisor.
  if (guarded.policy.confines && (id == supervisor || id == -supervisor || id == -1)) {
    return {0};
  }
  watch_receivers(call, signal, guarded);
  return lacks_scopes(guarded.policy) ? aim_at(id, guarded.command) : Answer();
}

/// The ways to signal that need the broker only where Landlock knows nothing of signals.
Rules rules_without_scopes(const CommandState& command) {
  const auto own_file = [&command](const Call& call) {
    return call.integer(1) == F_SETOWN ? aim_at(call.integer(2), command) : Answer::error(EPERM);
  };
  const std::vector sets_owner{Condition::equals(1, F_SETOWN), Condition::equals(1, F_SETOWN_EX)};
  return {{"fcntl", own_file, sets_owner},
          {"fcntl64", own_file, sets_owner},
          {.call = "pidfd_send_signal", .error = ENOSYS}};
}

} // namespace

Rules rules_for_signals(const Guarded& guarded) {
  Rules rules = lacks_scopes(guarded.policy) ? rules_without_scopes(guarded.command) : Rules();
  for (const auto& sender : {std::pair("kill", 1),
                             {"tkill", 1},
                             {"tgkill", 2},
                             {"rt_sigqueueinfo", 1},
                             {"rt_tgsigqueueinfo", 2}}) {
    rules.push_back({sender.first, [guarded, signal = sender.second](const Call& call) {
                       return rule_on_signal(call, call.integer(signal), guarded);
                     }});
  }
  Tracer& tracer = guarded.tracer;
  Rule handlers{.call = "rt_sigaction",
                .answer = [&tracer](const Call& call) { return note_handler(call, tracer); },
                .only_if = Condition::not_zero(1)};
  for (const int signal : everyday_signals()) {
    handlers.when.push_back(Condition::equals(0, signal));
  }
  rules.push_back(std::move(handlers));
  rules.push_back({"ptrace",
                   [&tracer](const Call& call) { return make_way_for_debugger(call, tracer); },
                   {Condition::equals(0, PTRACE_TRACEME), Condition::equals(0, PTRACE_ATTACH),
                    Condition::equals(0, PTRACE_SEIZE)}});
  return rules;
}

} // namespace assay
