#include "process/executor.h"

#include "process/channel.h"
#include "process/child.h"
#include "support/interrupt.h"
#include "support/json.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <thread>

namespace assay {
namespace {

struct PortsWanted : std::exception {};

/// A lock on the network namespace itself, which every assay that shares the loopback can find.
Descriptor lock_ports() {
  Descriptor network(::open("/proc/self/ns/net", O_RDONLY | O_CLOEXEC));
  while (::flock(network.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return network;
}

} // namespace

void Executor::start() {
  Link channel = make_socket_pair();
  Link errors = make_output_pipe();
  supervisor_ = spawn({.argv = launcher_, .environment = current_environment()},
                      {.errors = errors.far.get(), .channel = channel.far.get()});
  socket_ = std::move(channel.near);
  complaints_ = std::move(errors.near);
}

void Executor::stop() {
  if (socket_) {
    socket_.close();
    ::waitpid(supervisor_, nullptr, 0);
  }
}

ProcessResult Executor::run(Request request, const std::function<void()>& while_waiting) {
  throw_if_interrupted();
  if (!socket_) {
    start();
  }
  request.shares_ports = shares_ports_;
  send_message(socket_.get(), pack(request));
  while (!is_readable(socket_.get(), 100)) {
    throw_if_interrupted();
    if (while_waiting) {
      while_waiting();
    }
  }
  if (const auto answer = receive_message(socket_.get())) {
    auto result = unpack(*answer).get<ProcessResult>();
    if (result.ending == Ending::wants_ports) {
      throw PortsWanted();
    }
    return result;
  }
  stop();
  std::array<char, 4096> complaint{};
  const bool said_why = ::read(complaints_.get(), complaint.data(), complaint.size() - 1) > 0;
  return {.output = said_why ? complaint.data() : "the process that supervises it was killed"};
}

void Executor::run_in_turn(const std::string& name, const std::function<void()>& attempt,
                           const std::function<void()>& undo) {
  if (!wanting_ports_.contains(name)) {
    shares_ports_ = true;
    try {
      attempt();
      shares_ports_ = false;
      return;
    } catch (const PortsWanted&) {
      shares_ports_ = false;
      wanting_ports_.insert(name);
      undo();
    }
  }
  const Descriptor lock = lock_ports();
  attempt();
}

} // namespace assay
