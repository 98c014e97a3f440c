#include "sandbox/landlock.h"

#include "support/descriptor.h"
#include "support/error.h"
#include "support/files.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>

namespace assay {
namespace {

// The system's headers may be older than the kernel.
constexpr std::uint64_t right_to_refer = 1ULL << 13;
constexpr std::uint64_t right_to_truncate = 1ULL << 14;
constexpr std::uint64_t right_to_control_devices = 1ULL << 15;
constexpr std::uint64_t scope_of_abstract_sockets = 1ULL << 0;
constexpr std::uint64_t scope_of_signals = 1ULL << 1;

struct RulesetAttributes {
  std::uint64_t files = 0;
  std::uint64_t network = 0;
  std::uint64_t scopes = 0;
};

std::uint64_t rights_on_files(int version) {
  return LANDLOCK_ACCESS_FS_WRITE_FILE |
         (version >= landlock_with_truncation ? right_to_truncate : 0) |
         (version >= landlock_with_device_control ? right_to_control_devices : 0);
}

std::uint64_t rights_on_folders(int version) {
  return LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
         LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
         LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |
         LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM |
         (version >= landlock_with_renames ? right_to_refer : 0);
}

void allow(const Descriptor& ruleset, const std::string& path, std::uint64_t rights) {
  const Descriptor place(::open(path.c_str(), O_PATH | O_CLOEXEC));
  const landlock_path_beneath_attr rule{.allowed_access = rights, .parent_fd = place.get()};
  if (place &&
      syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
    throw system_failure("let Landlock allow " + path);
  }
}

} // namespace

int landlock_version() {
  const long version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return version > 0 ? static_cast<int>(version) : 0;
}

void enter_landlock(const Policy& policy) {
  const int version = policy.landlock_version;
  const RulesetAttributes handled{
      .files = rights_on_files(version) | rights_on_folders(version),
      .scopes = version >= landlock_with_scopes ? scope_of_abstract_sockets | scope_of_signals : 0};
  const Descriptor ruleset(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  if (!ruleset) {
    throw system_failure("set up Landlock");
  }
  for (const Mount& mount : policy.mounts) {
    if (mount.writable) {
      allow(ruleset, mount.source, handled.files);
    }
  }
  for (const char* device : harmless_devices) {
    allow(ruleset, device, rights_on_files(version));
  }
  // A thread is named through /proc. The broker allows a process only its own folder there.
  allow(ruleset, "/proc", rights_on_files(version));
  if (syscall(SYS_landlock_restrict_self, ruleset.get(), 0) != 0) {
    throw system_failure("enter Landlock");
  }
}

} // namespace assay
