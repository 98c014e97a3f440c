#include "support/interrupt.h"

#include "support/error.h"

#include <sys/time.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <span>

namespace assay {
namespace {

/// The last is that of `finishes_within`.
constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP, SIGALRM};

sigset_t set_of(std::span<const int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) {
    sigaddset(&set, signal);
  }
  return set;
}

bool is_ignored(int signal) {
  struct sigaction action = {};
  sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

/// False if none was pending.
bool take_pending(std::span<const int> signals) {
  const sigset_t set = set_of(signals);
  const timespec at_once{};
  bool has_taken = false;
  while (sigtimedwait(&set, nullptr, &at_once) > 0) {
    has_taken = true;
  }
  return has_taken;
}

/// 0 cancels it. False unless the one before has gone off.
bool set_alarm(long microseconds) {
  constexpr long million = 1'000'000;
  const itimerval timer{.it_value = {microseconds / million, microseconds % million}};
  setitimer(ITIMER_REAL, &timer, nullptr);
  return microseconds == 0 && take_pending(std::array{SIGALRM});
}

} // namespace

void defer_interrupts() {
  sigset_t signals = set_of(interrupts);
  if (is_ignored(SIGHUP)) { // Under nohup, a hang-up is meant to pass unnoticed.
    sigdelset(&signals, SIGHUP);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

void dismiss_interrupts() {
  take_pending(interrupts);
}

void throw_if_interrupted() {
  sigset_t pending;
  sigpending(&pending);
  if (std::ranges::any_of(interrupts,
                          [&](int signal) { return sigismember(&pending, signal) == 1; })) {
    throw Error(ExitCode::interrupted, "interrupted; the next run resumes from here");
  }
}

bool finishes_within(double seconds, const std::function<void()>& work) {
  set_alarm(static_cast<long>(std::clamp(seconds * 1e6, 1.0, 1e15)));
  try {
    work();
  } catch (const Error& error) {
    if (!set_alarm(0) || error.code() != ExitCode::interrupted) {
      throw;
    }
    return false;
  }
  set_alarm(0);
  return true;
}

} // namespace assay
