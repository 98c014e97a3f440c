#pragma once

#include "process/command.h"

#include <functional>

namespace assay {

/// For a sandbox that has to know which request is running.
struct SupervisorHooks {
  std::function<void(const Request&)> before = [](const Request&) {};
  std::function<void(ProcessResult&)> after = [](ProcessResult&) {};
  std::function<double()> excused_seconds; ///< See `Watch`.
};

/// Runs the `Request`s that arrive on `socket`, one at a time, and answers each with a
/// `ProcessResult`. When the socket closes, even because assay was killed, it kills everything
/// that it started and returns. It needs a process to itself.
void serve_requests(int socket, const SupervisorHooks& hooks = {});

} // namespace assay
