#include "project/work_copy.h"

#include "project/repository.h"
#include "support/disk_space.h"
#include "support/hash.h"
#include "support/interrupt.h"
#include "support/json.h"
#include "support/placeholder.h"

#include <algorithm>

namespace assay {
namespace {

/// Deep enough in a mirror of the project's path that each `../` neighbour has its place.
fs::path source_folder(const fs::path& folder, const fs::path& project,
                       const Inventory& inventory) {
  std::ptrdiff_t depth = 0;
  for (const auto& [name, file] : inventory) {
    if (name.starts_with("../")) {
      const fs::path path(name);
      depth = std::max(depth, std::count(path.begin(), path.end(), ".."));
    }
  }
  fs::path base = project.parent_path();
  for (; depth > 0; --depth) {
    base = base.parent_path();
  }
  return (folder / "tree" / project.lexically_relative(base)).lexically_normal();
}

} // namespace

WorkCopy::WorkCopy(fs::path folder, const fs::path& project, const Inventory& inventory)
    : folder_(std::move(folder)), project_(project),
      source_(source_folder(folder_, project, inventory)), inventory_(inventory) {}

WorkCopy::WorkCopy(fs::path folder, const fs::path& project, const Inventory& inventory,
                   std::string recipe, bool has_placeholders)
    : WorkCopy(std::move(folder), project, inventory) {
  has_placeholders_ = has_placeholders;
  recipe_ = hash_of_parts({std::move(recipe), source_, has_placeholders ? "lean" : "whole"});
  const Json manifest = unpack(try_read_file(folder_ / "manifest").value_or(""));
  if (!manifest.is_object() || manifest.value("recipe", "") != recipe_) {
    discard();
    return;
  }
  manifest.at("versions").get_to(versions_);
  manifest.at("altered").get_to(altered_);
  manifest.at("configured").get_to(configured_);
}

OwnPaths WorkCopy::own_paths() const {
  const fs::path from_build = source_.lexically_relative(build()) / ""; // As Ninja has it.
  OwnPaths paths{{source_ / "", ""},
                 {source_, "."},
                 {from_build, ""},
                 {build() / from_build, ""},
                 {build(), "build"},
                 {folder_ / "scratch/home", "~"},
                 {folder_ / "scratch/tmp", "/tmp"}};
  // A log that a build tool points to is nowhere else.
  for (const char* logs : {"meson-logs/", "CMakeFiles/CMake"}) {
    paths[build() / logs] = build().lexically_relative(project_) / logs;
  }
  fs::path own = "..";
  for (fs::path above = source_.parent_path(); above.native().size() > folder_.native().size();
       above = above.parent_path()) {
    paths[above] = own; // It may hold copies of the project's neighbours.
    own /= "..";
  }
  return paths;
}

void WorkCopy::save_manifest() const {
  write_file(folder_ / "manifest", pack({{"recipe", recipe_},
                                         {"versions", versions_},
                                         {"altered", altered_},
                                         {"configured", configured_}}));
}

void WorkCopy::mark_configured(bool is_configured) {
  configured_ = is_configured;
  save_manifest();
}

void WorkCopy::discard() {
  discard_work_copy(folder_);
  versions_.clear();
  altered_.clear();
  configured_ = false;
}

/// A cache of the work copy may have lost a placeholder's mark.
bool WorkCopy::is_intact(const std::string& name, const ProjectFile& file) const {
  const auto stamp = stamp_of(path_of(name));
  return stamp && (!is_placeholder(file) || stamp->size == file.stamp.size ||
                   read_placeholder(path_of(name)));
}

/// A placeholder shows its original's time, by which a build may take a new file for an old one.
bool WorkCopy::would_go_unnoticed(const std::string& name) const {
  const auto file = inventory_.find(name);
  const auto copied = versions_.find(name);
  return file != inventory_.end() && copied != versions_.end() && is_placeholder(file->second) &&
         copied->second != file->second.version &&
         file->second.stamp.modified <=
             stamp_of(folder_ / "manifest").value_or(FileStamp()).modified;
}

void WorkCopy::require_room_for(const std::vector<std::string>& names) const {
  std::uint64_t size = 0;
  for (const std::string& name : names) {
    const auto file = inventory_.find(name);
    size += file != inventory_.end() && !is_placeholder(file->second) ? file->second.stamp.size : 0;
  }
  require_space(folder_, size, "a copy of the project");
}

std::vector<std::string> WorkCopy::differences() const {
  std::vector<std::string> names;
  for (const auto& [name, version] : versions_) {
    if (!inventory_.contains(name)) {
      names.push_back(name);
    }
  }
  for (const auto& [name, file] : inventory_) {
    const auto copied = versions_.find(name);
    if (copied == versions_.end() || copied->second != file.version || !is_intact(name, file)) {
      names.push_back(name);
    }
  }
  return names;
}

void WorkCopy::copy_in(const std::string& name, const ProjectFile& file) const {
  const fs::path target = path_of(name);
  if (file.kind == ProjectFile::Kind::folder && fs::is_directory(fs::symlink_status(target))) {
    return;
  }
  remove_tree(target);
  fs::create_directories(file.kind == ProjectFile::Kind::folder ? target : target.parent_path());
  if (file.kind == ProjectFile::Kind::link) {
    fs::create_symlink(file.content, target);
  } else if (file.kind == ProjectFile::Kind::repository) {
    mirror_repository(file.content, target);
  }
  if (file.kind != ProjectFile::Kind::file) {
    return;
  }
  if (is_placeholder(file)) {
    make_placeholder(target, (project_ / name).lexically_normal(), file.version);
    set_modified(target, file.stamp.modified);
    return;
  }
  if (file.is_code) {
    write_file(target, file.content);
  } else {
    fs::copy_file(project_ / name, target);
  }
  fs::permissions(target, static_cast<fs::perms>(file.stamp.mode & 0777) | fs::perms::owner_write);
  if (!file.is_code && is_compiled(target)) {
    set_modified(target, 1'000'000'000); // Left by the user's own build: ours must not trust it.
  } else if (versions_.empty()) {
    set_modified(target, file.stamp.modified); // Autotools goes by which files are older.
  } else {
    touch(target);
  }
}

void WorkCopy::sync() {
  std::vector<std::string> names = differences();
  if (std::ranges::any_of(names,
                          [&](const std::string& name) { return would_go_unnoticed(name); })) {
    discard();
    names = differences();
  }
  fs::create_directories(source_);
  if (names.empty()) {
    return;
  }
  require_room_for(names);
  configured_ = false;
  save_manifest();
  for (const std::string& name : names) {
    throw_if_interrupted();
    if (const auto file = inventory_.find(name); file != inventory_.end()) {
      copy_in(name, file->second);
    } else {
      remove_tree(path_of(name));
    }
    altered_.erase(name);
  }
  versions_.clear();
  for (const auto& [name, file] : inventory_) {
    versions_[name] = file.version;
  }
  save_manifest();
}

std::string WorkCopy::original_text(const std::string& name) const {
  const ProjectFile& file = inventory_.at(name);
  return file.is_code ? file.content : read_file(project_ / name);
}

std::vector<std::string> WorkCopy::show(const std::map<std::string, std::string>& texts) {
  // The manifest names a file before it is altered, and until it is whole again.
  const std::size_t known = altered_.size();
  for (const auto& [name, text] : texts) {
    altered_.insert(name);
  }
  if (altered_.size() != known) {
    save_manifest();
  }
  std::vector<std::string> written;
  for (const std::string& name : altered_) {
    const auto wanted = texts.find(name);
    if (update_file(path_of(name), wanted != texts.end() ? wanted->second : original_text(name))) {
      touch(path_of(name));
      written.push_back(name);
    }
  }
  if (std::erase_if(altered_, [&](const std::string& name) { return !texts.contains(name); }) > 0) {
    save_manifest();
  }
  return written;
}

void discard_work_copy(const fs::path& folder) {
  remove_tree(folder / "manifest"); // First, so that a half-removed copy is not trusted.
  for (const char* ending : {"", "-workers", "-mutant", "-control"}) {
    remove_tree(folder.native() + ending);
  }
}

} // namespace assay
