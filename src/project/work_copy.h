// A copy of the project, with its build, that is kept between runs. A file is written only when
// its content is to change, so builds in it stay incremental.
#pragma once

#include "project/inventory.h"
#include "support/own_paths.h"

#include <set>
#include <vector>

namespace assay {

class WorkCopy {
public:
  /// A copy that was made under another `recipe` (compilers, arguments) is thrown away. With
  /// `has_placeholders`, it holds those in place of the bulky files.
  WorkCopy(fs::path folder, const fs::path& project, const Inventory& inventory, std::string recipe,
           bool has_placeholders = false);
  /// One that another process keeps, and that this one only reads.
  WorkCopy(fs::path folder, const fs::path& project, const Inventory& inventory);

  const fs::path& folder() const { return folder_; }
  /// The copy of the project's root.
  const fs::path& source() const { return source_; }
  fs::path build() const { return folder_ / "build"; }
  /// With the project's files named from its root.
  OwnPaths own_paths() const;

  /// The files that `sync` would add, change or remove.
  std::vector<std::string> differences() const;
  void sync();
  void discard();

  /// Gives each of these files that text, and every other its own again. Returns those written.
  std::vector<std::string> show(const std::map<std::string, std::string>& texts);
  /// Files that may hold other text than the project's.
  const std::set<std::string>& altered() const { return altered_; }
  std::string original_text(const std::string& name) const;
  /// Whether the project still has this file.
  bool has(const std::string& name) const { return inventory_.contains(name); }
  /// Whether it had it at the last `sync`.
  bool had(const std::string& name) const { return versions_.contains(name); }

  bool has_file(const std::string& name) const {
    return has(name) && inventory_.at(name).kind == ProjectFile::Kind::file;
  }

  /// Set by the build system once it has taken in the files as they are now.
  bool is_configured() const { return configured_; }
  void mark_configured(bool is_configured = true);

private:
  bool is_placeholder(const ProjectFile& file) const { return has_placeholders_ && file.is_bulky; }
  bool is_intact(const std::string& name, const ProjectFile& file) const;
  bool would_go_unnoticed(const std::string& name) const;
  void require_room_for(const std::vector<std::string>& names) const;
  void copy_in(const std::string& name, const ProjectFile& file) const;
  fs::path path_of(const std::string& name) const { return (source_ / name).lexically_normal(); }
  void save_manifest() const;

  fs::path folder_;
  fs::path project_;
  fs::path source_;
  const Inventory& inventory_;
  bool has_placeholders_ = false;
  std::string recipe_;
  std::map<std::string, std::string> versions_;
  std::set<std::string> altered_;
  bool configured_ = false;
};

/// Removes a work copy's folder, and the private copies that were made of it.
void discard_work_copy(const fs::path& folder);

} // namespace assay
