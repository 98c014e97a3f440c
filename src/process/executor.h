#pragma once

#include "process/command.h"
#include "support/descriptor.h"

#include <sys/types.h>

#include <functional>
#include <set>

namespace assay {

/// Runs commands through a supervisor process, which owns them and all that they start. That is
/// what lets a whole sandbox be set up once, and leaves no process behind when assay is killed.
class Executor {
public:
  /// `launcher` is the command line that starts the supervisor. It starts on first use.
  explicit Executor(std::vector<std::string> launcher) : launcher_(std::move(launcher)) {}
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor() { stop(); }

  /// Calls `while_waiting` about ten times a second. Throws when assay is interrupted.
  ProcessResult run(Request request, const std::function<void()>& while_waiting = {});

  /// For work that other executors do at the same time. Without namespaces they all share one
  /// loopback, so if a command in `attempt` chooses a port, it is ended, `undo` is called, and
  /// `attempt` runs again under a lock. Later work of this `name` takes the lock from the start.
  void run_in_turn(const std::string& name, const std::function<void()>& attempt,
                   const std::function<void()>& undo);

  /// Ends the supervisor and its fork servers, and waits until they are gone.
  void stop();
  bool is_running() const { return static_cast<bool>(socket_); }

private:
  void start();

  std::vector<std::string> launcher_;
  Descriptor socket_;
  Descriptor complaints_;
  pid_t supervisor_ = 0;
  bool shares_ports_ = false;
  std::set<std::string> wanting_ports_;
};

} // namespace assay
