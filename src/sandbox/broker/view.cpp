#include "sandbox/broker/view.h"

#include "support/placeholder.h"
#include "support/text.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <climits>
#include <ranges>

namespace assay {
namespace {

std::string joined(std::string_view folder, std::string_view rest) {
  return fmt::format("{}/{}", folder == "/" ? "" : folder, rest);
}

std::string parent_of(const std::string& path) {
  return path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
}

std::string moved(const std::string& path, const std::string& from, const std::string& to) {
  return path == from ? to : joined(to, path.substr(from == "/" ? 1 : from.size() + 1));
}

mode_t mode_of(const std::string& path) {
  return stamp_of(path).value_or(FileStamp()).mode;
}

/// As `mode_of`, but a name that is missing may be in a lazy folder, or below one.
mode_t look_up(const std::string& path) {
  if (const mode_t mode = mode_of(path); mode != 0 || path == "/") {
    return mode;
  }
  const std::string folder = parent_of(path);
  return S_ISDIR(look_up(folder)) && fill_lazy_folder(folder) ? mode_of(path) : 0;
}

bool is_nameless(std::string_view target) {
  return !target.starts_with('/') || target.starts_with("/memfd:");
}

} // namespace

std::string read_link(const std::string& path) {
  std::error_code ignored;
  return fs::read_symlink(path, ignored);
}

/// One path, name by name. See path_resolution(7).
class View::Walk {
public:
  Walk(const View& view, pid_t thread, std::string path, bool follows_last)
      : view_(view), thread_(thread), rest_(std::move(path)), follows_last_(follows_last) {}

  Place from(const std::string& real_start) {
    jump_to(real_start);
    if (rest_.starts_with('/')) {
      start_at_root();
    }
    while (S_ISDIR(place_.mode) && take_name()) {
      name_ == ".." ? go_up() : go_down();
    }
    if (S_ISDIR(place_.mode)) {
      fill_lazy_folder(place_.real);
    }
    place_.real += rest_; // Leave the unresolved rest for the kernel to reject.
    place_.mode = rest_.find_first_not_of('/') == std::string::npos ? place_.mode : 0;
    return place_;
  }

private:
  /// A last "." stays, since it makes `rmdir` and `rename` fail.
  bool take_name() {
    const std::size_t begin = rest_.find_first_not_of('/');
    if (begin == std::string::npos || rest_.substr(begin) == ".") {
      place_.real += begin == std::string::npos ? "" : "/.";
      rest_.clear();
      return false;
    }
    const std::size_t end = std::min(rest_.find('/', begin), rest_.size());
    name_ = rest_.substr(begin, end - begin);
    rest_.erase(0, end);
    return true;
  }

  void jump_to(const std::string& real) {
    shown_ = view_.shown(real);
    place_.real = real;
    place_.mode = S_IFDIR;
  }

  /// `natural` is where the kernel would be after this step.
  void step_to(std::string shown, const std::string& natural) {
    shown_ = std::move(shown);
    place_.real = view_.real(shown_);
    place_.mode = S_IFDIR;
    place_.is_redirected = place_.is_redirected || place_.real != natural;
  }

  void start_at_root() { step_to("/", "/"); }
  void go_up() {
    step_to(parent_of(shown_), parent_of(place_.real));
    look_up(place_.real); // The way down may have passed it by.
  }

  void go_down() {
    if (name_ == ".") {
      return;
    }
    if (shown_ == "/proc" && (name_ == "self" || name_ == "thread-self")) {
      name_ = std::to_string(thread_);
    }
    const std::string folder = place_.real;
    step_to(joined(shown_, name_), joined(folder, name_));
    if (rest_.find_first_not_of('/') != std::string::npos && view_.leads_to_mount(shown_)) {
      return;
    }
    place_.mode = look_up(place_.real);
    if (S_ISLNK(place_.mode) && (follows_last_ || !rest_.empty())) {
      follow_link(folder);
    }
  }

  void follow_link(const std::string& folder) {
    constexpr int most_links = 40;
    const std::string target = read_link(place_.real);
    if (++links_ > most_links) {
      place_.error = ELOOP;
    } else if (is_within(place_.real, "/proc") && folder != "/proc") {
      follow_descriptor(target);
    } else {
      rest_.insert(0, target);
      shown_ = parent_of(shown_);
      place_.real = folder;
      place_.mode = S_IFDIR;
      if (target.starts_with('/')) {
        start_at_root();
      }
    }
  }

  /// Such a link leads to the very file, whatever the view has under its name.
  void follow_descriptor(const std::string& target) {
    place_.is_nameless = is_nameless(target);
    if (!place_.is_nameless) {
      jump_to(target);
      place_.mode = mode_of(target);
    }
  }

  const View& view_;
  pid_t thread_;
  std::string rest_;
  bool follows_last_;
  std::string name_;
  std::string shown_;
  Place place_;
  int links_ = 0;
};

View::View(std::vector<Mount> mounts) : mounts_(std::move(mounts)) {}

Place View::resolve(pid_t thread, int folder, const std::string& path, bool follows_last) const {
  std::string start = "/";
  if (!path.starts_with('/')) {
    start = read_link(folder == AT_FDCWD ? fmt::format("/proc/{}/cwd", thread)
                                         : fmt::format("/proc/{}/fd/{}", thread, folder));
  }
  if (path.empty() || is_nameless(start)) {
    return {.real = start, .mode = S_IFREG, .is_nameless = is_nameless(start)};
  }
  Place place = Walk(*this, thread, path, follows_last).from(start);
  place.is_redirected = place.is_redirected && place.real != path;
  return place;
}

std::string View::shown(const std::string& real) const {
  const Mount* closest = nullptr;
  for (const Mount& mount : mounts_) {
    if (mount.source != mount.target && is_within(real, mount.source) &&
        (closest == nullptr || mount.source.size() > closest->source.size())) {
      closest = &mount;
    }
  }
  return closest != nullptr ? moved(real, closest->source, closest->target) : real;
}

std::string View::real(const std::string& shown) const {
  const auto last = std::find_if(mounts_.rbegin(), mounts_.rend(),
                                 [&](const Mount& one) { return is_within(shown, one.target); });
  return last != mounts_.rend() ? moved(shown, last->target, last->source) : shown;
}

bool View::is_writable(const std::string& real) const {
  const auto last = std::find_if(mounts_.rbegin(), mounts_.rend(),
                                 [&](const Mount& one) { return is_within(real, one.source); });
  return last != mounts_.rend() && last->writable;
}

bool View::is_mount(const std::string& real) const {
  return std::ranges::find(mounts_, real, &Mount::source) != mounts_.end();
}

bool View::redirects() const {
  return std::ranges::any_of(mounts_, [](const Mount& one) { return one.source != one.target; });
}

bool View::leads_to_mount(const std::string& shown) const {
  return std::ranges::any_of(mounts_,
                             [&](const Mount& one) { return is_within(one.target, shown); });
}

} // namespace assay
