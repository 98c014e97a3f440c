// The two things that seccomp cannot do, and for which the broker uses ptrace.
//
// It makes a call go on with other arguments. The thread is traced for just that call, and since
// it makes the call itself, Landlock, its umask and its limits all apply.
//
// And it hides the wait for the broker. A signal ends that wait, and if the handler lacks
// SA_RESTART, a call such as `stat` would fail with EINTR, which it never does outside the sandbox.
// So a process with such a handler is *watched*, and at each signal the call is started again.
#pragma once

#include "sandbox/broker/call.h"

#include <map>

namespace assay {

class Tracer {
public:
  /// Says whether the filter sends such a call to the broker.
  using IsBrokered = std::function<bool(const Call&)>;

  explicit Tracer(IsBrokered is_brokered) : is_brokered_(std::move(is_brokered)) {}

  /// What to answer `call` now, so that it is made as `answer` says.
  Answer carry_out(const Call& call, Answer answer);
  /// True if this thread's call has been edited already, and so is to go on.
  bool lets_pass(pid_t thread);

  /// All its threads, and the processes that they fork, until each starts another program.
  void watch(pid_t process);
  /// For a debugger or LeakSanitizer, which need ptrace themselves. It takes effect at the
  /// thread's next stop.
  void let_go(pid_t thread);
  bool traces(pid_t thread) const { return threads_.contains(thread); }

  /// For each status that `waitpid` gives.
  void advance(pid_t thread, int status);

private:
  enum class Step { none, wanted, edited, passed };

  struct Thread {
    bool is_watched = false;
    Step step = Step::none;
    Call call;
    Answer answer;
    bool has_blocked = false; ///< A signal has just interrupted its call, after the broker.
  };

  static bool edit_at_entry(Thread& thread);
  static void end_edit(Thread& thread, bool has_returned);
  void restart_interrupted_call(pid_t thread) const;

  IsBrokered is_brokered_;
  std::map<pid_t, Thread> threads_;
};

} // namespace assay
