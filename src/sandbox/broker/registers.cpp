#include "sandbox/broker/registers.h"

#include <linux/audit.h>
#include <sys/ptrace.h>
#include <sys/user.h>

#include <algorithm>
#include <cerrno>

namespace assay {

#if defined(__x86_64__)

namespace {

auto places_of_arguments(user_regs_struct& all, const Call& call) {
  return call.pointer_size() == 4
             ? std::array{&all.rbx, &all.rcx, &all.rdx, &all.rsi, &all.rdi, &all.rbp}
             : std::array{&all.rdi, &all.rsi, &all.rdx, &all.r10, &all.r8, &all.r9};
}

} // namespace

bool set_arguments(const Call& call, const CallArguments& arguments) {
  user_regs_struct all{};
  if (ptrace(PTRACE_GETREGS, call.thread, 0, &all) != 0) {
    return false;
  }
  const auto places = places_of_arguments(all, call);
  for (std::size_t index = 0; index < places.size(); ++index) {
    *places[index] = arguments[index];
  }
  return ptrace(PTRACE_SETREGS, call.thread, 0, &all) == 0;
}

std::optional<Call> interrupted_call(pid_t thread) {
  constexpr unsigned segment_of_32_bits = 0x23;
  user_regs_struct all{};
  if (ptrace(PTRACE_GETREGS, thread, 0, &all) != 0 || static_cast<int>(all.orig_rax) < 0 ||
      static_cast<int>(all.rax) != -may_start_again) {
    return std::nullopt;
  }
  Call call{thread, all.cs == segment_of_32_bits ? AUDIT_ARCH_I386 : AUDIT_ARCH_X86_64,
            static_cast<int>(all.orig_rax)};
  std::ranges::transform(places_of_arguments(all, call), call.arguments.begin(),
                         [](const auto* place) { return *place; });
  return call;
}

void make_call_start_again(pid_t thread) {
  ptrace(PTRACE_POKEUSER, thread, offsetof(user_regs_struct, rax),
         -static_cast<long>(starts_again));
}

void fail_only_if_handled(pid_t thread) {
  constexpr long starts_again_unless_handled = 514; // ERESTARTNOHAND
  user_regs_struct all{};
  if (ptrace(PTRACE_GETREGS, thread, 0, &all) == 0 && static_cast<int>(all.orig_rax) >= 0 &&
      static_cast<int>(all.rax) == -EINTR) {
    ptrace(PTRACE_POKEUSER, thread, offsetof(user_regs_struct, rax), -starts_again_unless_handled);
  }
}

#else

// `Sandbox` does without the broker here.

bool set_arguments(const Call& /*call*/, const CallArguments& /*arguments*/) {
  return false;
}

std::optional<Call> interrupted_call(pid_t /*thread*/) {
  return std::nullopt;
}

void make_call_start_again(pid_t /*thread*/) {}

void fail_only_if_handled(pid_t /*thread*/) {}

#endif

} // namespace assay
