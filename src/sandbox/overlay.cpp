#include "sandbox/overlay.h"

#include <utility>

namespace assay {
namespace {

/// "/" would cover the others too, but each folder on the way to them would have to be filled.
std::set<fs::path> covered_folders(const fs::path& home, bool has_broker) {
  std::vector<fs::path> wanted{home, value_in(current_environment(), "HOME"),
                               value_in(current_environment(), "TMPDIR")};
  wanted.insert(wanted.end(), scratch_folders.begin(), scratch_folders.end());
  wanted.emplace_back(has_broker ? "/" : "");
  std::set<fs::path> folders;
  for (const fs::path& folder : wanted) {
    if (std::error_code ignored; fs::is_directory(folder, ignored)) {
      folders.insert(fs::canonical(folder));
    }
  }
  return folders;
}

std::vector<Mount> with_io(std::vector<Mount> mounts, const fs::path& io) {
  fs::create_directories(io);
  mounts.push_back({io, io, true});
  return mounts;
}

} // namespace

Overlay::Overlay(const Sandbox& sandbox, const fs::path& home, const fs::path& folder)
    : has_broker_(sandbox.has_broker()), io_(fs::weakly_canonical(folder) / "io"),
      layers_(sandbox, covered_folders(home, has_broker_), folder),
      executor_(sandbox.expecting_placeholders(true).confined(with_io(layers_.mounts(), io_))) {}

ProcessResult Overlay::run(const Request& request) {
  const bool was_clean = std::exchange(is_clean_, false);
  ProcessResult result = executor_.run(request);
  // bubblewrap fails if a covered folder loses an entry in the instant in which that is mounted.
  if (result.ending == Ending::not_started && !has_broker_) {
    result = executor_.run(request);
  }
  is_clean_ = was_clean && has_broker_ && !result.has_written;
  return result;
}

void Overlay::clean() {
  if (!std::exchange(is_clean_, true)) {
    layers_.clear();
    fs::permissions(io_, fs::perms::owner_all);
    for (const auto& entry : fs::directory_iterator(io_)) {
      remove_tree(entry.path());
    }
  }
}

} // namespace assay
