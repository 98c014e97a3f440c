#include "sandbox/layers.h"

#include "support/placeholder.h"

#include <algorithm>

namespace assay {

Layers::Layers(const Sandbox& sandbox, const std::set<fs::path>& covered, const fs::path& folder) {
  if (sandbox.is_off()) {
    return;
  }
  // In order of name, so each comes after those that hold it.
  for (const fs::path& target : covered) {
    const fs::path layer = fs::weakly_canonical(folder) / std::to_string(mounts_.size());
    fs::create_directories(layer);
    mounts_.push_back({layer, target, true, sandbox.has_broker()});
    if (!sandbox.has_broker()) {
      add_read_only_entries(target);
    } else if (target == "/") {
      // The first three are virtual. The other two are read all the time, and never written.
      for (const char* as_it_is : {"/dev", "/proc", "/sys", "/etc", "/usr"}) {
        mounts_.push_back({as_it_is, as_it_is, false, true});
      }
    }
  }
  clear();
}

/// Without the broker there are no placeholders, and only new names can be written.
void Layers::add_read_only_entries(const fs::path& covered) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(covered, ignored)) {
    if (entry.is_directory(ignored) || entry.is_regular_file(ignored)) {
      mounts_.push_back({entry.path(), entry.path(), false});
    }
  }
}

/// A layer itself stays, since the sandbox holds on to it; and so do bubblewrap's mount points.
void Layers::clear() const {
  for (const Mount& layer : mounts_) {
    if (!layer.writable) {
      continue;
    }
    fs::permissions(layer.source, fs::perms::owner_all);
    for (const auto& entry : fs::directory_iterator(layer.source)) {
      const fs::path shown = layer.target / entry.path().filename();
      const auto is_below = [&](const Mount& one) { return is_within(one.target, shown.native()); };
      if (layer.by_broker || std::ranges::none_of(mounts_, is_below)) {
        remove_tree(entry.path());
      }
    }
    if (layer.by_broker) {
      make_lazy_folder(layer.source, layer.target);
    }
  }
}

} // namespace assay
