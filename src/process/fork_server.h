#pragma once

#include "process/child.h"
#include "process/watch.h"

#include <optional>

namespace assay {

/// A test program that waits before `main`. The other half is `src/runtime/fork_server.c`.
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

private:
  Link channel_ = make_socket_pair();
  Link output_ = make_output_pipe();
  pid_t id_ = 0;
  std::string early_output_; ///< From static initialisers; a real run would begin with it.
};

} // namespace assay
