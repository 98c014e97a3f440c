#include "sandbox/private_copy.h"

#include "support/disk_space.h"
#include "support/error.h"
#include "support/secrets.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

fs::path scratch_for(const fs::path& copy, const fs::path& folder) {
  return copy / "scratch" / folder.relative_path();
}

/// The folders and programs directly inside `scratch` that are mentioned, such as the folder that
/// holds the project. Other files are left out: more likely the tests mean to write them.
std::set<fs::path> needed_inside(const std::string& scratch, const std::string& mentions) {
  std::set<fs::path> needed;
  for (std::size_t at = mentions.find(scratch + "/"); at != std::string::npos;
       at = mentions.find(scratch + "/", at + 1)) {
    const std::size_t name = at + scratch.size() + 1;
    for (const char* ends : {"/\n", "/\n:;, \"'"}) { // A name may hold a space, or end at one.
      needed.insert(mentions.substr(at, mentions.find_first_of(ends, name) - at));
    }
  }
  std::erase_if(needed, [](const fs::path& path) {
    std::error_code ignored;
    const bool is_inside = path.has_filename() && path.filename() != "." && path.filename() != "..";
    return !is_inside || !(fs::is_directory(path, ignored) || is_executable_file(path));
  });
  return needed;
}

std::vector<Mount> scratch_mounts(const CopySite& site, const fs::path& copy) {
  std::vector<Mount> mounts;
  for (const char* folder : scratch_folders) {
    if (fs::is_directory(fs::symlink_status(folder))) {
      mounts.push_back({scratch_for(copy, folder), folder, true});
    }
  }
  for (const std::string& kept : site.kept) {
    if (fs::exists(kept)) { // On another machine, it may not.
      mounts.push_back({kept, kept, false});
    }
  }
  return mounts;
}

Mirror make_mirror(const CopySite& site, const fs::path& copy, bool is_in_place, bool note_reads) {
  fs::create_directories(copy);
  require_space(copy, site.size - std::min(site.size, size_of_tree(copy)), "a copy of the build");
  if (!is_in_place) {
    return {site.original, copy, note_reads};
  }
  copy_changes(site.original, copy);
  write_file(in_use_marker(site.shown_at), "");
  return {copy, site.original, note_reads};
}

} // namespace

CopySite prepare_copy_site(const fs::path& work_copy, const fs::path& io,
                           const std::string& mentions) {
  CopySite site{work_copy, work_copy, io};
  fs::create_directories(scratch_for(work_copy, "/home"));
  for (const char* folder : scratch_folders) {
    fs::create_directories(scratch_for(work_copy, folder));
    fs::permissions(scratch_for(work_copy, folder), fs::perms::all | fs::perms::sticky_bit);
    if (fs::is_directory(fs::symlink_status(folder))) {
      const std::set<fs::path> needed = needed_inside(folder, mentions);
      site.kept.insert(needed.begin(), needed.end());
    }
  }
  for (const std::string& kept : site.kept) { // bubblewrap's mount points.
    if (fs::is_directory(kept)) {
      fs::create_directories(scratch_for(work_copy, kept));
    } else {
      update_file(scratch_for(work_copy, kept), "");
    }
  }
  site.size = size_of_tree(work_copy);
  return site;
}

fs::path in_use_marker(const fs::path& work_copy) {
  return work_copy.string() + ".in-use";
}

PrivateCopy::PrivateCopy(const Sandbox& sandbox, CopySite site, const fs::path& folder,
                         bool note_reads)
    : note_reads_(note_reads),
      sandbox_(sandbox.expecting_placeholders(site.has_placeholders)
                   .noting(note_reads ? Noting::lookups : Noting::nothing)),
      site_(std::move(site)), folder_(folder),
      files_(sandbox.is_off() ? fs::path(site_.shown_at) : fs::weakly_canonical(folder / "copy")),
      io_(sandbox.is_off() ? fs::path(site_.io) : fs::weakly_canonical(folder / "io")),
      owns_marker_(sandbox.is_off() && !fs::exists(in_use_marker(site_.shown_at))),
      mirror_(make_mirror(site_, folder / "copy", sandbox.is_off(),
                          note_reads && !sandbox.has_broker())) {
  if (site_.has_placeholders && !sandbox.has_broker()) {
    throw failure("the project's large files cannot be shown to tests here: {}",
                  sandbox.describe());
  }
  if (!sandbox.is_off()) {
    remove_tree(io_);
  }
  fs::create_directories(io_);
  launch_with(scratch_mounts(site_, files_));
}

void PrivateCopy::launch_with(std::vector<Mount> mounts) {
  mounts.push_back({files_, site_.shown_at, true});
  mounts.push_back({io_, site_.io, true});
  executor_.emplace(sandbox_.confined(mounts));
}

std::optional<std::string> PrivateCopy::name_of(const std::string& shown) const {
  std::string path = fs::path(shown).lexically_normal();
  if (path.ends_with('/')) {
    path.pop_back();
  }
  if (is_within(path, site_.shown_at)) {
    return path.size() > site_.shown_at.size() ? path.substr(site_.shown_at.size() + 1) : ".";
  }
  const auto holds_it = [&](std::string_view folder) { return is_within(path, folder); };
  if (holds_it(fs::path(site_.io).parent_path().native())) {
    return std::nullopt;
  }
  const bool is_private =
      std::ranges::any_of(scratch_folders, holds_it) && std::ranges::none_of(site_.kept, holds_it);
  // Outside the copy, `..` may follow a link, as in the paths that GCC uses.
  return is_private ? scratch_for("", path).native() : contains(shown, "/../") ? shown : path;
}

void PrivateCopy::note_reads_of(const ProcessResult& result) {
  if (note_reads_ && !result.lookups) {
    reads_.insert(unknown_reads);
  }
  for (const Lookup& lookup : lookups_in(result.lookups.value_or(""))) {
    const std::optional<std::string> name = name_of(lookup.path);
    if (const auto read = name ? read_for(lookup.use, *name) : std::nullopt) {
      reads_.insert(hide_secrets(*read));
    }
  }
}

Reads PrivateCopy::take_reads() {
  reads_.merge(mirror_.take_reads());
  return std::exchange(reads_, {});
}

bool PrivateCopy::cover_machine() {
  if (layers_ || !sandbox_.has_broker()) {
    return false;
  }
  layers_.emplace(sandbox_, std::set<fs::path>{"/", "/dev/shm"}, folder_ / "layers");
  launch_with(layers_->mounts());
  return true;
}

bool PrivateCopy::restore() {
  if (layers_) {
    layers_->clear();
  }
  return mirror_.restore();
}

PrivateCopy::~PrivateCopy() {
  executor_.reset();
  try {
    restore();
    if (owns_marker_) {
      fs::remove(in_use_marker(site_.shown_at));
    }
  } catch (const std::exception&) {
    return; // The marker stays, and the next run starts from a new copy.
  }
}

fs::path PrivateCopy::temporary_folder() const {
  return files_ != site_.shown_at ? "/tmp" : scratch_for(site_.shown_at, "/tmp");
}

fs::path PrivateCopy::home_folder() const {
  return scratch_for(site_.shown_at, "/home");
}

fs::path PrivateCopy::actual_path(const fs::path& shown) const {
  if (const auto inside = relative_inside(shown, site_.shown_at)) {
    return *inside == "." ? files_ : files_ / *inside;
  }
  const auto traded = relative_inside(shown, site_.io);
  return traded ? (io_ / *traded).lexically_normal() : shown;
}

} // namespace assay
