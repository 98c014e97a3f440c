// What assay tells the helper about the sandbox that it is to set up around itself.
#pragma once

#include "support/serializable.h"

#include <array>
#include <string>
#include <vector>

namespace assay {

/// Programs find the folder or file `source` under the name `target`.
struct Mount {
  std::string source;
  std::string target;
  bool writable = false;
  /// Even under bubblewrap it is the broker that leads there, so `target` itself stays in reach.
  bool by_broker = false;
};
ASSAY_SERIALIZABLE(Mount, source, target, writable, by_broker)

/// Whether the broker notes the paths that commands look up: see process/lookups.h.
enum class Noting { nothing, lookups, lookups_and_compilers };

struct Policy {
  /// The mounts that the broker emulates. Where several hold a path, the last counts.
  std::vector<Mount> mounts;
  /// bubblewrap already keeps files, processes, the network and IPC apart.
  bool has_namespaces = false;
  /// If not, only the mounts apply: that is for a build without a mutant.
  bool confines = true;
  bool has_placeholders = false;
  int landlock_version = 0; ///< Of the ABI to use. 0 for no Landlock.
  Noting noting = Noting::nothing;

  bool needs_landlock() const { return confines && !has_namespaces; }
};
ASSAY_SERIALIZABLE(Policy, mounts, has_namespaces, confines, has_placeholders, landlock_version,
                   noting)

/// The devices that bubblewrap offers too. Writing to them changes nothing that lasts.
constexpr std::array harmless_devices{"/dev/null",    "/dev/zero", "/dev/full", "/dev/random",
                                      "/dev/urandom", "/dev/tty",  "/dev/ptmx", "/dev/pts"};

/// Whether `path` is `folder` or lies in it. Both must be absolute and normal.
inline bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || path[folder.size()] == '/' || folder == "/");
}

} // namespace assay
