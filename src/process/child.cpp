#include "process/child.h"

#include "support/error.h"
#include "support/files.h"
#include "support/mapped.h"
#include "support/text.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

namespace assay {
namespace {

/// Only ignored signals need a reset: `exec` resets the rest. In the sandbox, each reset is slow.
const sigset_t& ignored_signals() {
  static const sigset_t ignored = [] {
    sigset_t signals;
    sigemptyset(&signals);
    for (int signal = 1; signal < NSIG; ++signal) {
      struct sigaction action = {};
      if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) {
        sigaddset(&signals, signal);
      }
    }
    return signals;
  }();
  return ignored;
}

class SpawnSettings {
public:
  SpawnSettings(const std::string& directory, const Streams& streams) {
    posix_spawn_file_actions_init(&actions);
    redirect(streams.input, STDIN_FILENO);
    redirect(streams.output, STDOUT_FILENO);
    redirect(streams.errors, STDERR_FILENO);
    if (streams.channel >= 0) {
      redirect(streams.channel, channel_descriptor);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions,
                                             channel_descriptor + (streams.channel >= 0 ? 1 : 0));
    if (!directory.empty()) {
      posix_spawn_file_actions_addchdir_np(&actions, directory.c_str());
    }

    sigset_t signals;
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    signals = ignored_signals();
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
  }
  SpawnSettings(const SpawnSettings&) = delete;
  SpawnSettings& operator=(const SpawnSettings&) = delete;
  ~SpawnSettings() {
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
  }

  posix_spawn_file_actions_t actions{};
  posix_spawnattr_t attributes{};

private:
  void redirect(int from, int to) {
    if (from >= 0) {
      posix_spawn_file_actions_adddup2(&actions, from, to);
    } else {
      posix_spawn_file_actions_addopen(&actions, to, "/dev/null",
                                       to == STDIN_FILENO ? O_RDONLY : O_WRONLY, 0);
    }
  }
};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers = mapped(words, [&](std::string& word) { return word.data(); });
  pointers.push_back(nullptr);
  return pointers;
}

/// Searches the command's own PATH, which posix_spawnp would not.
std::string locate(const Command& command) {
  const std::string& name = command.argv.at(0);
  if (contains(name, "/")) {
    return name;
  }
  if (const auto found = find_on_path(name, value_in(command.environment, "PATH"))) {
    return *found;
  }
  throw failure("there is no program '{}' on the PATH", name);
}

} // namespace

Link make_output_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw system_failure("make a pipe");
  }
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Link make_socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw system_failure("make a socket pair");
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

pid_t spawn(const Command& command, const Streams& streams) {
  std::vector<std::string> arguments = command.argv;
  std::vector<std::string> variables;
  variables.reserve(command.environment.size());
  for (const auto& [name, value] : command.environment) {
    variables.push_back(fmt::format("{}={}", name, value));
  }
  const SpawnSettings settings(command.directory, streams);
  pid_t child = 0;
  const auto start = [&](const std::string& program) {
    return posix_spawn(&child, program.c_str(), &settings.actions, &settings.attributes,
                       pointers_to(arguments).data(), pointers_to(variables).data());
  };
  const std::string program = locate(command);
  int cause = start(program);
  if (cause == ENOEXEC) { // A script without a `#!` line, which a shell or CTest would run.
    arguments[0] = program;
    arguments.insert(arguments.begin(), "/bin/sh");
    cause = start("/bin/sh");
  }
  if (cause != 0) {
    errno = cause;
    throw system_failure("run " + program);
  }
  return child;
}

Captured capture(const Command& command) {
  // Files in memory never fill up, as a pipe would.
  const Descriptor output(::memfd_create("output", MFD_CLOEXEC));
  const Descriptor errors(::memfd_create("errors", MFD_CLOEXEC));
  if (!output || !errors) {
    throw system_failure("make room for the output of " + command.argv.at(0));
  }
  int status = 0;
  ::waitpid(spawn(command, {.output = output.get(), .errors = errors.get()}), &status, 0);
  const auto content_of = [](const Descriptor& file) {
    return read_file(fmt::format("/proc/self/fd/{}", file.get()));
  };
  return {status == 0, content_of(output), content_of(errors)};
}

void record_status(int status, ProcessResult& result) {
  result.ending = WIFEXITED(status) ? Ending::exited : Ending::signalled;
  result.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
  if (result.ending == Ending::signalled && result.code == SIGXFSZ) {
    result.ending = Ending::disk_limit;
  }
}

} // namespace assay
