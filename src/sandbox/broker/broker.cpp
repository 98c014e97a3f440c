#include "sandbox/broker/broker.h"

#include "process/process_tree.h"
#include "sandbox/broker/confined_supervisor.h"
#include "support/error.h"
#include "support/files.h"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

namespace assay {
namespace {

Rules all_rules(const Guarded& guarded) {
  Rules rules;
  for (const auto make : {rules_for_files, rules_for_sockets, rules_for_signals,
                          rules_for_processes, rules_for_ipc}) {
    std::ranges::move(make(guarded), std::back_inserter(rules));
  }
  return rules;
}

/// It lasts as long as the process.
CommandState& shared_state() {
  void* memory = mmap(nullptr, sizeof(CommandState), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    throw system_failure("share memory with the supervisor");
  }
  return *new (memory) CommandState;
}

/// These stay open as long as the process, too.
std::map<std::string, int> open_writable_folders(const Policy& policy) {
  std::map<std::string, int> folders;
  for (const Mount& mount : policy.mounts) {
    if (mount.writable && !folders.contains(mount.source)) {
      folders[mount.source] = ::open(mount.source.c_str(), O_PATH | O_CLOEXEC);
    }
  }
  return folders;
}

class Broker {
public:
  Broker(const Policy& policy, CommandState& command)
      : view_(policy.mounts), folders_(open_writable_folders(policy)),
        tracer_([this](const Call& call) { return is_brokered(call); }),
        guarded_{policy, view_, command, tracer_, folders_}, rules_(all_rules(guarded_)) {}

  const Guarded& guarded() const { return guarded_; }
  const Rules& rules() const { return rules_; }

  /// Answers system calls until the supervisor has ended.
  void run(Descriptor listener) {
    listener_ = std::move(listener);
    // Since Linux 6.6, the caller can hand its processor straight to the broker and get it back.
    constexpr unsigned long set_flags = _IOW('!', 4, std::uint64_t);
    ::ioctl(listener_.get(), set_flags, 1UL);
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    sigprocmask(SIG_BLOCK, &children, nullptr);
    const Descriptor signals(::signalfd(-1, &children, SFD_CLOEXEC | SFD_NONBLOCK));
    std::array events{pollfd{listener_.get(), POLLIN}, pollfd{signals.get(), POLLIN}};
    for (bool has_supervisor = attend_to_children(); has_supervisor;) {
      ::poll(events.data(), events.size(), -1);
      if ((events[0].revents & POLLIN) != 0) {
        answer_call();
      }
      if (signalfd_siginfo signal{};
          events[1].revents != 0 && ::read(signals.get(), &signal, sizeof signal) > 0) {
        has_supervisor = attend_to_children();
      }
    }
  }

private:
  /// False once the supervisor has ended.
  bool attend_to_children() {
    int status = 0;
    for (pid_t child = 0; (child = ::waitpid(-1, &status, WNOHANG | __WALL)) > 0;) {
      if (child == guarded_.command.supervisor && !WIFSTOPPED(status)) {
        return false;
      }
      tracer_.advance(child, status);
      if (const auto held = held_.find(child); held != held_.end() && !tracer_.traces(child)) {
        respond(held_.extract(held).mapped(), {});
      }
    }
    return true;
  }

  void answer_call() {
    seccomp_notif request{};
    if (::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) {
      return; // The caller has been killed or interrupted.
    }
    Call call{static_cast<pid_t>(request.pid), request.data.arch, request.data.nr};
    std::ranges::copy(request.data.args, call.arguments.begin());
    const Answer answer = answer_to(call);
    if (answer.waits_for != 0) {
      held_[answer.waits_for] = request.id;
    } else if (answer.file) {
      seccomp_notif_addfd gift{.id = request.id,
                               .srcfd = static_cast<std::uint32_t>(answer.file->get()),
                               .newfd_flags = O_CLOEXEC};
      respond(request.id,
              Answer::of_own_call(::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &gift)));
    } else {
      respond(request.id, answer);
    }
  }

  void respond(std::uint64_t request, const Answer& answer) const {
    const long result = answer.result.value_or(0);
    seccomp_notif_resp response{
        .id = request,
        .val = std::max(result, 0L),
        .error = static_cast<std::int32_t>(std::min(result, 0L)),
        .flags = static_cast<std::uint32_t>(answer.result ? 0 : SECCOMP_USER_NOTIF_FLAG_CONTINUE)};
    ::ioctl(listener_.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
  }

  Answer answer_to(const Call& call) {
    if (tracer_.lets_pass(call.thread)) {
      return {};
    }
    const Rule* rule = rule_for(call);
    return rule != nullptr ? tracer_.carry_out(call, rule->answer(call)) : Answer::error(ENOSYS);
  }

  bool is_brokered(const Call& call) {
    const Rule* rule = rule_for(call);
    return rule != nullptr &&
           (rule->when.empty() ||
            std::ranges::any_of(rule->when, [&](const Condition& one) { return one.holds(call); }));
  }

  const Rule* rule_for(const Call& call) {
    const auto [known, is_new] = known_.try_emplace({call.architecture, call.number});
    if (is_new) {
      const std::string name = name_of_call(call.architecture, call.number);
      const auto rule = std::ranges::find_if(
          rules_, [&](const Rule& one) { return one.answer && one.call == name; });
      known->second = rule != rules_.end() ? &*rule : nullptr;
    }
    return known->second;
  }

  View view_;
  std::map<std::string, int> folders_;
  Tracer tracer_;
  Guarded guarded_;
  Rules rules_;
  Descriptor listener_;
  std::map<pid_t, std::uint64_t> held_; ///< Requests, by the thread that each waits for.
  std::map<std::pair<std::uint32_t, int>, const Rule*> known_;
};

} // namespace

void serve_in_sandbox(const Policy& policy, int socket) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  fs::current_path("/");
  CommandState& command = shared_state();
  Broker broker(policy, command);
  Link handover = make_socket_pair();
  const pid_t supervisor = ::fork();
  if (supervisor < 0) {
    throw system_failure("start the supervisor");
  }
  command.supervisor = supervisor == 0 ? ::getpid() : supervisor;
  if (supervisor == 0) {
    serve_as_confined_supervisor(broker.guarded(), broker.rules(), handover.far, socket);
    return;
  }
  ::close(socket);
  handover.far.close();
  try {
    if (Descriptor listener = receive_descriptor(handover.near.get())) {
      broker.run(std::move(listener));
    } else {
      ::waitpid(supervisor, nullptr, 0); // Its set-up failed: let it report why.
    }
  } catch (...) {
    kill_descendants({});
    throw;
  }
  kill_descendants({});
}

} // namespace assay
