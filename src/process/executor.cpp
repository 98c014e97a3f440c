#include "process/executor.h"

#include "process/channel.h"
#include "process/child.h"
#include "support/interrupt.h"

#include <sys/wait.h>

#include <array>

namespace assay {

void Executor::start() {
  Link channel = make_socket_pair();
  Link errors = make_output_pipe();
  agent_ = spawn({.argv = launcher_, .environment = current_environment()},
                 {.errors = errors.far.get(), .channel = channel.far.get()});
  socket_ = std::move(channel.near);
  complaints_ = std::move(errors.near);
}

void Executor::stop() {
  if (socket_) {
    socket_.close();
    ::waitpid(agent_, nullptr, 0);
  }
}

ProcessResult Executor::run(const Request& request, const std::function<void()>& while_waiting) {
  throw_if_interrupted();
  if (!socket_) {
    start();
  }
  send_message(socket_.get(), pack(request));
  while (!is_readable(socket_.get(), 100)) {
    throw_if_interrupted();
    if (while_waiting) {
      while_waiting();
    }
  }
  if (const auto answer = receive_message(socket_.get())) {
    return unpack(*answer).get<ProcessResult>();
  }
  stop();
  std::array<char, 4096> complaint{};
  const bool said_why = ::read(complaints_.get(), complaint.data(), complaint.size() - 1) > 0;
  return {.output = said_why ? complaint.data() : "the process that supervises it was killed"};
}

} // namespace assay
