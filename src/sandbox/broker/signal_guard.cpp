#include "process/process_tree.h"
#include "sandbox/broker/guards.h"
#include "sandbox/broker/registers.h"
#include "sandbox/landlock.h"

#include <fcntl.h>
#include <sys/ptrace.h>

#include <csignal>

namespace assay {
namespace {

/// Test frameworks catch these only to say that they were stopped. So the receiver is watched when
/// one is sent, and not from the start, which would look to a framework like a debugger.
bool asks_to_end(int signal) {
  return signal == SIGINT || signal == SIGTERM;
}

/// The others come from the program's own faults, and never in the middle of a call.
std::vector<Condition> signals_that_interrupt() {
  constexpr int first_real_time = 34;
  std::vector<Condition> conditions;
  for (const int signal : {SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGCHLD, SIGCONT, SIGTSTP,
                           SIGURG, SIGVTALRM, SIGPROF, SIGWINCH, SIGIO}) {
    conditions.push_back(Condition::equals(0, signal));
  }
  for (int signal = first_real_time; signal < NSIG; ++signal) {
    conditions.push_back(Condition::equals(0, signal));
  }
  return conditions;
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

/// For kernels whose Landlock knows nothing of signals.
Rules rules_without_scopes(const CommandState& command) {
  const auto signal = [&command](const Call& call) { return aim_at(call.integer(0), command); };
  const auto own_file = [&command](const Call& call) {
    return call.integer(1) == F_SETOWN ? aim_at(call.integer(2), command) : Answer::error(EPERM);
  };
  const std::vector sets_owner{Condition::equals(1, F_SETOWN), Condition::equals(1, F_SETOWN_EX)};
  return {{"tkill", signal},
          {"tgkill", signal},
          {"rt_sigqueueinfo", signal},
          {"rt_tgsigqueueinfo", signal},
          {"fcntl", own_file, sets_owner},
          {"fcntl64", own_file, sets_owner},
          {.call = "pidfd_send_signal", .error = ENOSYS}};
}

Answer rule_on_kill(const Call& call, const Guarded& guarded, bool checks_target) {
  const pid_t id = call.integer(0);
  const pid_t agent = guarded.command.agent;
  // A test that signals its parent, or everything, is not to end the agent.
  if (guarded.policy.confines && (id == agent || id == -agent || id == -1)) {
    return {0};
  }
  if (asks_to_end(call.integer(1)) && is_descendant(id, agent)) {
    guarded.tracer.watch(id);
  }
  return checks_target ? aim_at(id, guarded.command) : Answer();
}

} // namespace

Rules rules_for_signals(const Guarded& guarded) {
  const bool lacks_scopes =
      guarded.policy.needs_landlock() && guarded.policy.landlock_version < landlock_with_scopes;
  Rules rules = lacks_scopes ? rules_without_scopes(guarded.command) : Rules();
  rules.push_back({"kill", [guarded, lacks_scopes](const Call& call) {
                     return rule_on_kill(call, guarded, lacks_scopes);
                   }});
  Tracer& tracer = guarded.tracer;
  rules.push_back({"rt_sigaction",
                   [&tracer](const Call& call) { return note_handler(call, tracer); },
                   signals_that_interrupt(), 0, Condition::not_zero(1)});
  rules.push_back({"ptrace",
                   [&tracer](const Call& call) { return make_way_for_debugger(call, tracer); },
                   {Condition::equals(0, PTRACE_TRACEME), Condition::equals(0, PTRACE_ATTACH),
                    Condition::equals(0, PTRACE_SEIZE)}});
  return rules;
}

} // namespace assay
