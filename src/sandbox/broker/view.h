// The files as a sandboxed program sees them: the machine's, with some folders put in the place of
// others. Only the broker knows of it, so each path is followed here as the kernel would.
#pragma once

#include "sandbox/policy.h"

#include <sys/types.h>

namespace assay {

/// Where a path leads.
struct Place {
  std::string real;
  mode_t mode = 0;            ///< 0 if there is nothing there.
  bool is_redirected = false; ///< By itself, the kernel would take the path elsewhere.
  bool is_nameless = false;   ///< A pipe or the like, reached through /proc.
  int error = 0;
};

class View {
public:
  explicit View(std::vector<Mount> mounts);

  /// `folder` is a descriptor of the thread's, or AT_FDCWD. An empty path means that itself.
  Place resolve(pid_t thread, int folder, const std::string& path, bool follows_last) const;

  /// The program's name for a real path.
  std::string shown(const std::string& real) const;
  std::string real(const std::string& shown) const;

  bool is_writable(const std::string& real) const;
  bool is_mount(const std::string& real) const;
  /// Whether any path leads elsewhere than it would without the view.
  bool redirects() const;

private:
  class Walk;

  bool leads_to_mount(const std::string& shown) const;

  std::vector<Mount> mounts_;
};

/// Empty if it cannot be read.
std::string read_link(const std::string& path);

} // namespace assay
