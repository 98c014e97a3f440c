// Command lines for bubblewrap.
#pragma once

#include "support/files.h"

#include <string>
#include <vector>

namespace assay {

struct Mount {
  fs::path source;
  fs::path target;
  bool writable = false;
};

class Sandbox {
public:
  /// Tries bubblewrap out: it is often installed where the kernel does not let it work.
  static Sandbox detect(const fs::path& helper);
  static Sandbox none(const fs::path& helper, std::string reason);

  bool works() const { return reason_.empty(); }
  const std::string& why_not() const { return reason_; }

  /// Starts an agent for tests. The machine is read-only apart from `mounts`, which apply in
  /// order, and the only network is a loopback of its own.
  std::vector<std::string> for_tests(const std::vector<Mount>& mounts) const;

  /// Starts an agent for builds, which may need the network and the user's caches. The machine is
  /// as usual apart from `mounts`.
  std::vector<std::string> for_builds(const std::vector<Mount>& mounts) const;

private:
  Sandbox(fs::path helper, std::string reason)
      : helper_(std::move(helper)), reason_(std::move(reason)) {}
  std::vector<std::string> launcher(std::vector<std::string> words,
                                    const std::vector<Mount>& mounts) const;

  fs::path helper_;
  std::string reason_;
};

} // namespace assay
