#include "sandbox/mirror.h"

#include <sys/inotify.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace assay {
namespace {

constexpr std::uint32_t changes =
    IN_CREATE | IN_DELETE | IN_MODIFY | IN_MOVE | IN_ATTRIB | IN_CLOSE_WRITE;

void copy_folder(const fs::path& master, const fs::path& copy, const FileStamp& wanted) {
  const auto present = stamp_of(copy);
  if (!present || !S_ISDIR(present->mode)) {
    remove_tree(copy);
    fs::create_directories(copy);
  }
  ::chmod(copy.c_str(), wanted.mode | S_IRWXU);
  for (const auto& entry : fs::directory_iterator(copy)) {
    if (!stamp_of(master / entry.path().filename())) {
      remove_tree(entry.path());
    }
  }
  for (const auto& entry : fs::directory_iterator(master)) {
    copy_changes(entry.path(), copy / entry.path().filename());
  }
}

} // namespace

void copy_changes(const fs::path& master, const fs::path& copy) {
  const auto wanted = stamp_of(master);
  if (wanted && S_ISDIR(wanted->mode)) {
    copy_folder(master, copy, *wanted);
  } else if (wanted != stamp_of(copy)) {
    remove_tree(copy);
    if (wanted && (S_ISLNK(wanted->mode) || S_ISREG(wanted->mode))) {
      fs::copy(master, copy, fs::copy_options::copy_symlinks);
      set_modified(copy, wanted->modified);
    }
  }
}

Mirror::Mirror(fs::path master, fs::path copy, bool note_reads)
    : master_(std::move(master)), copy_(std::move(copy)), note_reads_(note_reads),
      events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  copy_changes(master_, copy_);
  watch("");
  take_changes(false);
}

void Mirror::watch(const std::string& folder) {
  const int id = inotify_add_watch(events_.get(), (copy_ / folder).c_str(),
                                   changes | (note_reads_ ? IN_OPEN : 0));
  if (id < 0) { // Out of watches: from now on, every restore compares everything.
    events_.close();
    return;
  }
  folders_[id] = folder;
  for (const auto& entry : fs::directory_iterator(copy_ / folder)) {
    if (entry.is_directory() && !entry.is_symlink()) {
      watch(fs::path(folder) / entry.path().filename());
    }
  }
}

std::set<std::string> Mirror::take_changes(bool count_reads) {
  std::set<std::string> changed;
  bool lost_track = !events_;
  alignas(inotify_event) std::array<char, 16384> buffer;
  for (ssize_t size = 0;
       events_ && (size = ::read(events_.get(), buffer.data(), buffer.size())) > 0;) {
    for (const char* next = buffer.data(); next < buffer.data() + size;) {
      inotify_event event{};
      std::memcpy(&event, next, sizeof event);
      const std::string path =
          fs::path(folders_[event.wd]) / (event.len > 0 ? next + sizeof event : ".");
      next += sizeof event + event.len;
      lost_track = lost_track || (event.mask & IN_Q_OVERFLOW) != 0;
      if ((event.mask & changes) != 0) {
        changed.insert(path);
      } else if (count_reads && (event.mask & (IN_OPEN | IN_ISDIR)) == IN_OPEN &&
                 !path.starts_with("scratch/")) {
        reads_.insert(path);
      }
    }
  }
  if (lost_track) {
    reads_.insert("");
    return {""};
  }
  return changed;
}

bool Mirror::is_held(const fs::path& path) const {
  return !path.empty() && (held_.contains(path) || is_held(path.parent_path()));
}

void Mirror::note_leftovers(const std::set<std::string>& changed) {
  for (const std::string& path : changed) {
    const auto original = stamp_of(master_ / path);
    const auto now = stamp_of(copy_ / path);
    const bool is_folder = original && S_ISDIR(original->mode);
    if (!original && now && S_ISDIR(now->mode)) {
      note_new_folder(path);
    } else if (is_folder ? path.empty() || !now : original || now) {
      leftovers_.insert(path);
    }
  }
}

void Mirror::note_new_folder(const std::string& path) {
  leftovers_.insert(path + "/");
  std::error_code error;
  for (fs::recursive_directory_iterator entry(copy_ / path, error); !error && entry != end(entry);
       entry.increment(error)) {
    const bool is_folder = fs::is_directory(entry->symlink_status(error));
    leftovers_.insert(entry->path().lexically_relative(copy_).native() + (is_folder ? "/" : ""));
  }
  if (error) { // As a file, it stands for all that is below it.
    leftovers_.insert(path);
  }
}

bool Mirror::put_back(const std::set<std::string>& changed) {
  bool is_disruptive = false;
  // In order of name, so that a folder is back before what it holds.
  for (const std::string& path : changed) {
    const fs::path from = (is_held(path) ? store_ : master_) / path;
    const auto original = stamp_of(from);
    const bool is_folder = original && S_ISDIR(original->mode);
    if (!is_folder) {
      remove_tree(copy_ / path); // Its size and time may look untouched.
    }
    copy_changes(from, copy_ / path);
    if (is_folder && events_) {
      watch(path);
    }
    is_disruptive = is_disruptive || (original && (original->mode & S_IXUSR) != 0);
  }
  if (!changed.empty()) {
    take_changes(false); // Discard the events that the restoring itself caused.
  }
  return is_disruptive;
}

bool Mirror::restore() {
  std::set<std::string> changed = take_changes(true);
  if (!held_.empty()) {
    remove_tree(store_);
    changed.merge(std::exchange(held_, {}));
  }
  note_leftovers(changed);
  return put_back(changed);
}

bool Mirror::hold(const fs::path& store) {
  store_ = store;
  const std::set<std::string> changed = take_changes(true);
  held_.insert(changed.begin(), changed.end());
  return std::ranges::all_of(changed, [&](const std::string& path) {
    const auto now = stamp_of(copy_ / path);
    const bool is_folder = now && S_ISDIR(now->mode);
    // A folder of the master's could be large, and a pipe or a socket cannot be copied.
    if (is_folder ? stamp_of(master_ / path).has_value()
                  : now && !S_ISREG(now->mode) && !S_ISLNK(now->mode)) {
      return false;
    }
    remove_tree(store_ / path);
    if (now) {
      fs::create_directories((store_ / path).parent_path());
      copy_changes(copy_ / path, store_ / path);
    }
    if (is_folder) {
      watch(path);
    }
    return true;
  });
}

bool Mirror::rewind() {
  const std::set<std::string> changed = take_changes(true);
  note_leftovers(changed);
  note_leftovers(held_);
  put_back(changed);
  // To put back one of the master's folders is to wipe out what is held in it.
  return std::ranges::none_of(changed, [&](const std::string& path) {
    const auto now = stamp_of(copy_ / path);
    return now && S_ISDIR(now->mode) && !is_held(path);
  });
}

} // namespace assay
