#pragma once

#include "process/child.h"
#include "process/watch.h"

#include <optional>

namespace assay {

/// A test program that waits before `main`, or at a stop. The other half is in `src/runtime/`.
class ForkServer {
public:
  explicit ForkServer(Command command);
  ForkServer(const ForkServer&) = delete;
  ForkServer& operator=(const ForkServer&) = delete;
  ~ForkServer();

  pid_t id() const { return id_; }

  /// False if the program ended or declined instead.
  bool wait_until_ready(Watch watched);

  /// Nothing if the server itself was lost.
  std::optional<ProcessResult> run(const Command& command, Watch watched);

  /// Lets it go on as a leader, until it ends or is a server again at `ProcessResult::stop`.
  std::optional<ProcessResult> lead(const Command& command, Watch watched);

private:
  /// The child's id, or nothing if the server was lost.
  std::optional<pid_t> fork_for(char kind, const Command& command);
  Watch with_pipes(Watch watched) const;
  ProcessResult wait_for_end(Watch watched, ProcessResult result);

  Link channel_ = make_socket_pair();
  Link output_ = make_output_pipe();
  pid_t id_ = 0;
  bool is_in_main_ = false;
  std::string early_output_; ///< Up to where it waits; a real run would begin with it.
};

} // namespace assay
