#include "sandbox/broker/tracer.h"

#include "process/process_tree.h"
#include "sandbox/broker/registers.h"
#include "support/descriptor.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

namespace assay {
namespace {

constexpr int stop_at_call = SIGTRAP | 0x80;

bool seize(pid_t thread) {
  return ptrace(PTRACE_SEIZE, thread, 0,
                PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEEXEC | PTRACE_O_TRACECLONE |
                    PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK) == 0;
}

__ptrace_syscall_info state_of_call(pid_t thread) {
  __ptrace_syscall_info state{};
  ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof state, &state);
  return state;
}

} // namespace

Answer Tracer::carry_out(const Call& call, Answer answer) {
  // Only by following such a call to its end can the broker tell whose wait a signal has ended.
  const bool is_followed = answer.may_block && traces(call.thread);
  if (answer.result || (!answer.edit && !answer.then && !is_followed)) {
    return answer;
  }
  if (!traces(call.thread) && !seize(call.thread)) {
    return Answer::error(EPERM); // A debugger has it.
  }
  Thread& thread = threads_[call.thread];
  thread = {thread.is_watched, Step::wanted, call, std::move(answer)};
  ptrace(PTRACE_INTERRUPT, call.thread, 0, 0);
  return Answer::error(starts_again);
}

bool Tracer::lets_pass(pid_t thread) {
  const auto found = threads_.find(thread);
  if (found == threads_.end()) {
    return false;
  }
  found->second.has_blocked = false;
  if (found->second.step == Step::edited) {
    found->second.step = Step::passed;
  }
  return found->second.step == Step::passed;
}

void Tracer::watch(pid_t process) {
  if (traces(process) && threads_[process].is_watched) {
    return;
  }
  // Repeat until no thread is new, since an untraced thread may be starting another.
  for (bool has_new = true; std::exchange(has_new, false);) {
    for (const pid_t thread : threads_of(process)) {
      const bool is_new = !traces(thread) && seize(thread);
      if (is_new || traces(thread)) {
        threads_[thread].is_watched = true;
      }
      has_new = has_new || is_new;
    }
  }
}

void Tracer::let_go(pid_t thread) {
  threads_.at(thread).is_watched = false;
  ptrace(PTRACE_INTERRUPT, thread, 0, 0);
}

/// False if the thread has come to another call in the meantime.
bool Tracer::edit_at_entry(Thread& thread) {
  constexpr std::uint64_t red_zone = 128;
  constexpr std::uint64_t alignment = 16;
  const Call& call = thread.call;
  const __ptrace_syscall_info now = state_of_call(call.thread);
  if (now.op != PTRACE_SYSCALL_INFO_ENTRY || static_cast<int>(now.entry.nr) != call.number ||
      !std::ranges::equal(now.entry.args, call.arguments)) {
    return false;
  }
  CallArguments arguments = call.arguments;
  if (thread.answer.edit) {
    // Unlike process_vm_writev, this file makes the stack grow if it has to.
    const Descriptor memory(
        ::open(fmt::format("/proc/{}/mem", call.thread).c_str(), O_WRONLY | O_CLOEXEC));
    std::uint64_t top = now.stack_pointer - red_zone;
    thread.answer.edit(arguments, [&](std::string_view bytes) -> std::uint64_t {
      top = (top - bytes.size()) & ~(alignment - 1);
      const ssize_t written =
          ::pwrite(memory.get(), bytes.data(), bytes.size(), static_cast<off_t>(top));
      return written == std::ssize(bytes) ? top : 1; // The call then fails with EFAULT.
    });
  }
  if (!set_arguments(call, arguments)) {
    ::kill(call.thread, SIGKILL); // Otherwise it would repeat the call for ever.
  }
  thread.step = Step::edited;
  return true;
}

void Tracer::end_edit(Thread& thread, bool has_returned) {
  const Step step = std::exchange(thread.step, Step::none);
  if (step >= Step::edited) {
    set_arguments(thread.call, thread.call.arguments);
  }
  if (step == Step::passed && has_returned) {
    const long result = state_of_call(thread.call.thread).exit.rval;
    thread.has_blocked = result == -may_start_again;
    if (thread.answer.then && result >= 0) {
      thread.answer.then();
    }
  }
}

void Tracer::restart_interrupted_call(pid_t thread) const {
  if (const std::optional<Call> call = interrupted_call(thread); call && is_brokered_(*call)) {
    make_call_start_again(thread);
  }
}

void Tracer::advance(pid_t id, int status) {
  if (!WIFSTOPPED(status)) {
    threads_.erase(id);
    return;
  }
  const int signal = WSTOPSIG(status);
  const int event = status >> 16;
  if (event == PTRACE_EVENT_EXEC) { // Its handlers are gone, and its id may have changed.
    unsigned long former = 0;
    ptrace(PTRACE_GETEVENTMSG, id, 0, &former);
    threads_.erase(static_cast<pid_t>(former));
    threads_[id] = {};
  }
  // An unknown thread is the child of a watched one.
  Thread& thread = threads_.try_emplace(id, Thread{.is_watched = true}).first->second;
  const bool is_own_stop = event == PTRACE_EVENT_STOP && signal == SIGTRAP;
  if (thread.step == Step::wanted &&
      (is_own_stop || (signal == stop_at_call && edit_at_entry(thread)))) {
    ptrace(PTRACE_SYSCALL, id, 0, 0);
    return;
  }
  end_edit(thread, signal == stop_at_call); // If it was cut short, the thread will ask again.
  const int delivered = event == 0 && signal != stop_at_call ? signal : 0;
  if (delivered != 0 || is_own_stop) {
    fail_only_if_handled(id);
  }
  if (delivered != 0 && !thread.has_blocked) {
    restart_interrupted_call(id);
  }
  if (!thread.is_watched) {
    threads_.erase(id);
    ptrace(PTRACE_DETACH, id, 0, delivered);
  } else if (event == PTRACE_EVENT_STOP && !is_own_stop) { // As by SIGSTOP, which is to last.
    ptrace(PTRACE_LISTEN, id, 0, 0);
  } else {
    ptrace(PTRACE_CONT, id, 0, delivered);
  }
}

} // namespace assay
