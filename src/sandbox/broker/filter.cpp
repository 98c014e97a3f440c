#include "sandbox/broker/filter.h"

#include "support/error.h"
#include "support/files.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include <cstring>
#include <memory>

namespace assay {
namespace {

using Context = std::unique_ptr<void, decltype(&seccomp_release)>;

void check(int result, const std::string& action) {
  if (result < 0) {
    errno = -result;
    throw system_failure(action);
  }
}

scmp_arg_cmp comparison_for(const Condition& one) {
  return {static_cast<unsigned>(one.argument), one.is_not_zero ? SCMP_CMP_NE : SCMP_CMP_MASKED_EQ,
          one.mask, one.value};
}

void add_rule(const Context& context, const Rule& rule) {
  const std::uint32_t action = rule.answer ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(rule.error);
  const int number = seccomp_syscall_resolve_name(rule.call);
  const std::string doing = fmt::format("filter the system call {}", rule.call);
  if (rule.when.empty()) {
    check(seccomp_rule_add_array(context.get(), action, number, 0, nullptr), doing);
  }
  for (const Condition& one : rule.when) {
    const std::array both{comparison_for(one), comparison_for(rule.only_if.value_or(one))};
    check(seccomp_rule_add_array(context.get(), action, number, rule.only_if ? 2 : 1, both.data()),
          doing);
  }
}

std::string compiled(const Rules& rules) {
  const Context context(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
#ifdef __x86_64__
  check(seccomp_arch_add(context.get(), SCMP_ARCH_X86), "filter 32-bit programs");
#endif
  for (const Rule& rule : rules) {
    add_rule(context, rule);
  }
  const Descriptor file(::memfd_create("filter", MFD_CLOEXEC));
  check(seccomp_export_bpf(context.get(), file.get()), "compile a seccomp filter");
  return read_file(fmt::format("/proc/self/fd/{}", file.get()));
}

/// A call that is newer than the rules may change files in ways that they do not know. Programs
/// fall back on the older calls, as they do on an older kernel. This number is fchmodat2's.
std::vector<sock_filter> refusal_of_newer_calls() {
  constexpr std::uint32_t first_unknown = 452;
  return {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
          BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, first_unknown, 0, 1),
          BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS)};
}

} // namespace

Descriptor install_filter(const Rules& rules) {
  const std::string bytes = compiled(rules);
  std::vector<sock_filter> steps = refusal_of_newer_calls();
  const std::size_t own = steps.size();
  steps.resize(own + (bytes.size() / sizeof(sock_filter)));
  std::memcpy(&steps[own], bytes.data(), bytes.size());
  const sock_fprog program{static_cast<unsigned short>(steps.size()), steps.data()};
  const auto install = [&](unsigned long more) {
    return Descriptor(static_cast<int>(syscall(
        SYS_seccomp, SECCOMP_SET_MODE_FILTER,
        SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW | more, &program)));
  };
  // Since Linux 5.19: a signal does not interrupt a call that the broker has begun to look at.
  constexpr unsigned long wait_killable = 1UL << 5;
  Descriptor listener = install(wait_killable);
  if (!listener && errno == EINVAL) {
    listener = install(0);
  }
  if (!listener) {
    throw system_failure("install a seccomp filter");
  }
  return listener;
}

std::string name_of_call(std::uint32_t architecture, int number) {
  const std::unique_ptr<char, decltype(&std::free)> name(
      seccomp_syscall_resolve_num_arch(architecture, number), std::free);
  return name ? name.get() : "";
}

} // namespace assay
