#include "sandbox/broker/confined_supervisor.h"

#include "process/supervisor.h"
#include "sandbox/landlock.h"
#include "support/error.h"

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <future>
#include <thread>

namespace assay {
namespace {

/// In a container, tests often run as root. They keep what root needs for files and processes of
/// its own, and lose what would change the machine: its clock, its mounts, its network.
void drop_capabilities() {
  std::uint32_t kept = 0;
  for (const int capability :
       {CAP_CHOWN, CAP_DAC_OVERRIDE, CAP_FOWNER, CAP_FSETID, CAP_KILL, CAP_SETGID, CAP_SETUID,
        CAP_NET_BIND_SERVICE, CAP_IPC_LOCK, CAP_SYS_NICE, CAP_SYS_RESOURCE}) {
    kept |= 1U << capability;
  }
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, 2> sets{};
  syscall(SYS_capget, &header, sets.data());
  sets = {{{sets[0].effective & kept, sets[0].permitted & kept, 0}}};
  if (syscall(SYS_capset, &header, sets.data()) != 0) {
    throw system_failure("give up root's capabilities");
  }
}

/// Under the filter, sending would itself wait for the broker. So a thread outside it sends.
void enter_filter(const Rules& rules, const Descriptor& handover) {
  std::promise<Descriptor> listener;
  const std::jthread sender([&handover, promised = listener.get_future()]() mutable {
    if (const Descriptor sent = promised.get()) {
      send_descriptor(handover.get(), sent.get());
    }
  });
  try {
    listener.set_value(install_filter(rules));
  } catch (...) {
    listener.set_value({});
    throw;
  }
}

} // namespace

void serve_as_confined_supervisor(const Guarded& guarded, const Rules& rules,
                                  const Descriptor& handover, int socket) {
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  if (guarded.policy.needs_landlock()) {
    ::setsid(); // Away from the user's terminal and its process groups.
    drop_capabilities();
    enter_landlock(guarded.policy);
  }
  enter_filter(rules, handover);
  CommandState& command = guarded.command;
  const auto before = [&](const Request& request) {
    ++command.number;
    command.shares_ports = request.shares_ports;
  };
  const auto after = [&](ProcessResult& result) {
    result.has_written = command.has_written.exchange(false);
    if (guarded.policy.noting != Noting::nothing) {
      result.lookups = command.lookups.take();
    }
    if (command.wants_ports.exchange(false)) {
      result.ending = Ending::wants_ports;
    }
  };
  const auto excused_seconds = [&] {
    const double since = command.copying_since;
    return command.spent_on_copies + (since > 0 ? seconds_now() - since : 0);
  };
  serve_requests(socket, {before, after, excused_seconds});
}

} // namespace assay
