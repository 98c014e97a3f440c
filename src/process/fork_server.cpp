#include "process/fork_server.h"

#include "process/channel.h"
#include "runtime/protocol.h"

#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

namespace assay {

ForkServer::ForkServer(Command command) {
  command.environment[ASSAY_SERVER_VARIABLE] = std::to_string(channel_descriptor);
  id_ = spawn(command, {output_.far.get(), output_.far.get(), channel_.far.get()});
  channel_.far.close();
  output_.far.close();
}

ForkServer::~ForkServer() {
  ::kill(-id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

bool ForkServer::wait_until_ready(Watch watched) {
  watched.output = output_.near.get();
  watched.done = channel_.near.get();
  ProcessResult start;
  std::int32_t greeting = 0;
  if (watch(watched, start) || !receive_bytes(watched.done, &greeting, sizeof greeting)) {
    return false;
  }
  early_output_ = std::move(start.output);
  return greeting == ASSAY_SERVER_READY;
}

std::optional<ProcessResult> ForkServer::run(const Command& command, Watch watched) {
  watched.output = output_.near.get();
  watched.done = channel_.near.get();

  // Drain the pipe: it outlives each run, and may hold output of processes that were killed.
  std::array<char, 65536> stale;
  while (::read(watched.output, stale.data(), stale.size()) > 0) {
  }

  std::string request = command.directory + '\0';
  for (const std::string& word : command.argv) {
    request += word + '\0';
  }
  std::int32_t child = 0;
  if (!send_message(watched.done, request) || !receive_bytes(watched.done, &child, sizeof child) ||
      child <= 1) {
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
