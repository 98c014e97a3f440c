#include "process/fork_server.h"

#include "process/channel.h"
#include "runtime/protocol.h"

#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>

namespace assay {
namespace {

/// A server says this in one write. Any other program could leave a second read waiting for ever.
std::optional<AssayReady> receive_ready(int channel) {
  AssayReady ready{};
  const bool is_whole = ::read(channel, &ready, sizeof ready) == sizeof ready;
  return is_whole && ready.greeting == ASSAY_SERVER_READY ? std::optional(ready) : std::nullopt;
}

} // namespace

ForkServer::ForkServer(Command command) {
  command.environment[ASSAY_SERVER_VARIABLE] = std::to_string(channel_descriptor);
  id_ = spawn(command, {output_.far.get(), output_.far.get(), channel_.far.get()});
  channel_.far.close();
  output_.far.close();
}

ForkServer::~ForkServer() {
  if (id_ > 0) {
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL); // A leader may have left its group.
    ::waitpid(id_, nullptr, __WALL);
  }
}

Watch ForkServer::with_pipes(Watch watched) const {
  watched.output = output_.near.get();
  watched.done = channel_.near.get();
  return watched;
}

bool ForkServer::wait_until_ready(Watch watched) {
  ProcessResult start;
  if (watch(with_pipes(std::move(watched)), start) || !receive_ready(channel_.near.get())) {
    return false;
  }
  early_output_ = std::move(start.output);
  return true;
}

std::optional<pid_t> ForkServer::fork_for(char kind, const Command& command) {
  // Drain the pipe: it outlives each run, and may hold output of processes that were killed.
  std::array<char, 65536> stale;
  while (::read(output_.near.get(), stale.data(), stale.size()) > 0) {
  }
  std::string request(1, kind);
  if (!is_in_main_) {
    request += command.directory + '\0';
    for (const std::string& word : command.argv) {
      request += word + '\0';
    }
  }
  std::int32_t child = 0;
  const bool has_forked = send_message(channel_.near.get(), request) &&
                          receive_bytes(channel_.near.get(), &child, sizeof child) && child > 1;
  return has_forked ? std::optional(child) : std::nullopt;
}

std::optional<ProcessResult> ForkServer::lead(const Command& command, Watch watched) {
  const std::optional<pid_t> child = fork_for(ASSAY_LEAD, command);
  if (!child) {
    return std::nullopt;
  }
  ::waitpid(std::exchange(id_, *child), nullptr, __WALL); // Which leaves its child to this process.
  is_in_main_ = true;
  watched = with_pipes(std::move(watched));
  ProcessResult result{.output = std::move(early_output_)};
  if (const std::optional<Ending> limit = watch(watched, result)) {
    result.ending = *limit;
    return result;
  }
  const std::optional<AssayReady> ready = receive_ready(watched.done);
  if (!ready) {
    return wait_for_end(std::move(watched), std::move(result));
  }
  early_output_ = std::move(result.output);
  return ProcessResult{.ending = Ending::exited, .stop = ready->point};
}

/// The channel is closed, which a program may also do long before it ends.
ProcessResult ForkServer::wait_for_end(Watch watched, ProcessResult result) {
  const Descriptor done(static_cast<int>(syscall(SYS_pidfd_open, id_, 0)));
  watched.done = done.get();
  if (const std::optional<Ending> limit = watch(watched, result)) {
    result.ending = *limit;
  } else if (int status = 0; ::waitpid(std::exchange(id_, 0), &status, __WALL) > 0) {
    record_status(status, result);
  }
  return result;
}

std::optional<ProcessResult> ForkServer::run(const Command& command, Watch watched) {
  watched = with_pipes(std::move(watched));
  const pid_t child = fork_for(ASSAY_RUN, command).value_or(0);
  if (child == 0) {
    return std::nullopt;
  }
  ProcessResult result{.output = early_output_};
  const std::optional<Ending> limit = watch(watched, result);
  if (limit) {
    ::kill(-child, SIGKILL);
    ::kill(child, SIGKILL); // It may have left its group.
  }
  AssayExit exit{};
  if (!receive_bytes(watched.done, &exit, sizeof exit)) {
    return std::nullopt;
  }
  record_status(exit.status, result);
  result.ending = limit.value_or(result.ending);
  result.used.memory =
      std::max(result.used.memory, static_cast<std::uint64_t>(exit.peak_kilobytes) * 1024);
  return result;
}

} // namespace assay
