#include "process/supervisor.h"

#include "process/channel.h"
#include "process/fork_server.h"
#include "process/process_tree.h"
#include "support/error.h"
#include "support/json.h"

#include <fcntl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <memory>
#include <set>

namespace assay {
namespace {

void limit_resource(int resource, rlim_t amount) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(amount, limit.rlim_max);
  setrlimit(resource, &limit);
}

Descriptor open_input(const std::string& file) {
  Descriptor input(file.empty() ? -1 : ::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.empty() && !input) {
    throw system_failure("read " + file);
  }
  return input;
}

class Supervisor {
public:
  Supervisor(int socket, const SupervisorHooks& hooks) : socket_(socket), hooks_(hooks) {}
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor() {
    servers_.clear();
    leader_.reset();
    kill_descendants({});
  }

  ProcessResult handle(const Request& request) {
    ProcessResult result;
    try {
      // Sampling alone would miss one huge write.
      limit_resource(RLIMIT_FSIZE, request.limits.disk > 0 ? request.limits.disk : RLIM_INFINITY);
      ::personality(persona_ | (request.has_fixed_addresses ? ADDR_NO_RANDOMIZE : 0));
      result = request.lead != Leading::none ? lead(request)
               : request.start_server        ? start_server(request)
                                             : run(request);
    } catch (const Error& error) {
      result.output = error.what();
    }
    if (!request.keep_descendants) {
      kill_descendants(server_ids());
    }
    return result;
  }

private:
  std::set<pid_t> server_ids() const {
    std::set<pid_t> ids;
    for (const auto& [key, server] : servers_) {
      ids.insert(server->id());
    }
    if (leader_) {
      ids.insert(leader_->id());
    }
    return ids;
  }

  Watch watch_for(const Request& request) const {
    return {.owner = socket_,
            .limits = request.limits,
            .stop_at = request.stop_at,
            .stop_lines = request.stop_lines,
            .grace_seconds = request.grace_seconds,
            .spared = server_ids(),
            .excused_seconds = hooks_.excused_seconds};
  }

  ProcessResult start_server(const Request& request) {
    auto server = std::make_unique<ForkServer>(request.command);
    if (!server->wait_until_ready(watch_for(request))) {
      return {.output = "it cannot be a fork server"};
    }
    servers_[server_key(request.command)] = std::move(server);
    return {.ending = Ending::exited};
  }

  ProcessResult lead(const Request& request) {
    if (request.lead == Leading::begin) {
      if (!leader_.emplace(request.command).wait_until_ready(watch_for(request))) {
        leader_.reset();
      }
    }
    std::optional<ProcessResult> result;
    if (leader_) {
      result = request.lead == Leading::branch ? leader_->run(request.command, watch_for(request))
                                               : leader_->lead(request.command, watch_for(request));
    }
    if (!result || (request.lead != Leading::branch && result->stop == 0)) {
      leader_.reset();
    }
    return std::move(result).value_or(ProcessResult{.output = "its leader was lost"});
  }

  ProcessResult run(const Request& request) {
    const auto server =
        request.use_server ? servers_.find(server_key(request.command)) : servers_.end();
    if (server == servers_.end()) {
      return run_directly(request);
    }
    if (auto result = server->second->run(request.command, watch_for(request))) {
      return std::move(*result);
    }
    servers_.erase(server);
    return {.output = "its fork server was lost"};
  }

  ProcessResult run_directly(const Request& request) {
    Link output = make_output_pipe();
    const int errors = request.discard_stderr ? -1 : output.far.get();
    const Descriptor input = open_input(request.input_file);
    const pid_t child = spawn(request.command,
                              {.output = output.far.get(), .errors = errors, .input = input.get()});
    output.far.close();
    const Descriptor done(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
    if (!done) {
      throw system_failure("watch a process (assay needs Linux 5.3 or newer)");
    }

    Watch watched = watch_for(request);
    watched.output = output.near.get();
    watched.done = done.get();
    ProcessResult result;
    const std::optional<Ending> limit = watch_or_stop(watched, child, result);
    int status = 0;
    rusage usage{};
    wait4(child, &status, 0, &usage);
    record_status(status, result);
    result.ending = limit.value_or(result.ending);
    result.used.memory =
        std::max(result.used.memory, static_cast<std::uint64_t>(usage.ru_maxrss) * 1024);
    kept_outputs_.push_back(std::move(output.near));
    if (!request.keep_descendants) {
      kept_outputs_.clear();
    }
    return result;
  }

  static std::optional<Ending> watch_or_stop(const Watch& watched, pid_t child,
                                             ProcessResult& result) {
    try {
      const std::optional<Ending> limit = watch(watched, result);
      if (limit) {
        ::kill(-child, SIGKILL);
        ::kill(child, SIGKILL); // It may have left its group.
      }
      return limit;
    } catch (const OwnerGone&) {
      // SIGTERM lets a build tool delete half-written files, which it would otherwise trust later.
      constexpr int grace_milliseconds = 500;
      ::kill(-child, SIGTERM);
      is_readable(watched.done, grace_milliseconds);
      throw;
    }
  }

  int socket_;
  const SupervisorHooks& hooks_;
  int persona_ = std::max(::personality(0xFFFF'FFFF), 0); ///< That number only asks.
  std::map<std::string, std::unique_ptr<ForkServer>> servers_;
  std::optional<ForkServer> leader_;
  /// A service that a fixture started would die of writing to a closed pipe.
  std::vector<Descriptor> kept_outputs_;
};

} // namespace

void serve_requests(int socket, const SupervisorHooks& hooks) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  // A limit of 1, unlike 0, also stops dumps that the kernel pipes to a crash collector.
  limit_resource(RLIMIT_CORE, 1);
  Supervisor supervisor(socket, hooks);
  try {
    while (const auto message = receive_message(socket)) {
      const auto request = unpack(*message).get<Request>();
      hooks.before(request);
      ProcessResult result = supervisor.handle(request);
      hooks.after(result);
      send_message(socket, pack(result));
    }
  } catch (const OwnerGone&) {
    return;
  }
}

} // namespace assay
