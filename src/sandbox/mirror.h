#pragma once

#include "support/descriptor.h"
#include "support/files.h"

#include <map>
#include <set>
#include <utility>

namespace assay {

/// Makes `copy` equal to `master`, taking files of the same size, time and mode to be equal.
void copy_changes(const fs::path& master, const fs::path& copy);

/// Keeps a folder that tests run in equal to its master. The kernel tells what was touched, so
/// after the usual test, which writes nothing, restoring costs one system call.
class Mirror {
public:
  /// With `note_reads`, it also learns which files are opened.
  Mirror(fs::path master, fs::path copy, bool note_reads);

  /// Undoes every change to the copy. True if a folder or a program had to be replaced, which
  /// running processes may still hold on to.
  bool restore();

  /// Keeps the changes so far in the folder `store`, for `rewind`. False if it has lost track.
  bool hold(const fs::path& store);
  /// Undoes the changes since the last `hold`. False if what was held may be lost.
  bool rewind();

  /// The files that were opened since the last call, up to the last `restore`. The paths are
  /// relative, and an empty one stands for everything.
  std::set<std::string> take_reads() { return std::exchange(reads_, {}); }
  /// Likewise, what was not as in the master when `restore` came to it. A new folder ends with a
  /// slash, and comes with all that it holds.
  std::set<std::string> take_leftovers() { return std::exchange(leftovers_, {}); }

private:
  void watch(const std::string& folder);
  std::set<std::string> take_changes(bool count_reads);
  bool is_held(const fs::path& path) const;
  void note_leftovers(const std::set<std::string>& changed);
  void note_new_folder(const std::string& path);
  bool put_back(const std::set<std::string>& changed);

  fs::path master_;
  fs::path copy_;
  bool note_reads_;
  Descriptor events_;
  std::map<int, std::string> folders_;
  fs::path store_;
  std::set<std::string> held_; ///< Those that `store_` has, or lacks, in the master's place.
  std::set<std::string> reads_;
  std::set<std::string> leftovers_;
};

} // namespace assay
