// Folders of the machine, each under a private layer. Programs see them as they are, and what they
// write goes to the layer. Nothing is copied beforehand, so the folders' size does not matter.
#pragma once

#include "sandbox/sandbox.h"

#include <set>

namespace assay {

class Layers {
public:
  /// The layers are kept in `folder`, and start empty. With the sandbox off there are none.
  Layers(const Sandbox& sandbox, const std::set<fs::path>& covered, const fs::path& folder);

  const std::vector<Mount>& mounts() const { return mounts_; }
  /// Takes away all that programs have written.
  void clear() const;

private:
  void add_read_only_entries(const fs::path& covered);

  std::vector<Mount> mounts_;
};

} // namespace assay
