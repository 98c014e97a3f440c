#include "support/files.h"

#include "support/descriptor.h"
#include "support/error.h"
#include "support/placeholder.h"
#include "support/text.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <chrono>

namespace assay {
namespace {

constexpr std::int64_t nanoseconds_per_second = 1'000'000'000;

Descriptor create(const fs::path& path) {
  return Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
}

} // namespace

std::optional<std::string> try_read_file(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) {
    return std::nullopt;
  }
  std::string content;
  std::array<char, 65536> buffer;
  for (;;) {
    const ssize_t count = ::read(file.get(), buffer.data(), buffer.size());
    if (count == 0) {
      const fs::path original = content_path(path);
      return original == path ? std::optional(std::move(content)) : try_read_file(original);
    }
    if (count > 0) {
      content.append(buffer.data(), static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      return std::nullopt;
    }
  }
}

std::string read_file(const fs::path& path) {
  if (auto content = try_read_file(path)) {
    return std::move(*content);
  }
  throw system_failure("read " + path.string());
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

void write_file(const fs::path& path, std::string_view content) {
  if (path.has_parent_path()) {
    fs::create_directories(path.parent_path());
  }
  const fs::path draft = path.parent_path() / fmt::format(".assay-draft-{}", ::gettid());
  Descriptor file = create(draft);
  if (const auto old = stamp_of(path); file && old && S_ISREG(old->mode)) {
    ::fchmod(file.get(), old->mode & ~S_ISVTX); // It is a placeholder no longer.
  }
  const bool written = file && write_all(file.get(), content);
  if (!written || ::rename(draft.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    ::unlink(draft.c_str());
    errno = cause;
    throw system_failure("write " + path.string());
  }
}

bool update_file(const fs::path& path, std::string_view content) {
  if (try_read_file(path) == content) {
    return false;
  }
  write_file(path, content);
  return true;
}

void remove_tree(const fs::path& path) {
  const auto stamp = stamp_of(path);
  if (!stamp) {
    return;
  }
  if (S_ISDIR(stamp->mode)) {
    ::chmod(path.c_str(), S_IRWXU);
    for (const auto& entry : fs::directory_iterator(path)) {
      remove_tree(entry.path());
    }
  }
  fs::remove(path);
}

std::optional<FileStamp> stamp_of(const fs::path& path) {
  struct stat status = {};
  if (::lstat(path.c_str(), &status) != 0) {
    return std::nullopt;
  }
  return FileStamp{
      .size = static_cast<std::uint64_t>(status.st_size),
      .modified = (status.st_mtim.tv_sec * nanoseconds_per_second) + status.st_mtim.tv_nsec,
      .mode = status.st_mode,
  };
}

void set_modified(const fs::path& path, std::int64_t nanoseconds) {
  nanoseconds = std::max<std::int64_t>(nanoseconds, 0);
  const timespec time{nanoseconds / nanoseconds_per_second, nanoseconds % nanoseconds_per_second};
  const std::array times{time, time};
  if (::utimensat(AT_FDCWD, path.c_str(), times.data(), AT_SYMLINK_NOFOLLOW) != 0) {
    throw system_failure("set the time of " + path.string());
  }
}

void touch(const fs::path& path) {
  // The kernel stamps files from a coarse clock, by which this file could tie with an object file
  // that was written just before it. The precise clock is always later.
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  set_modified(path, std::chrono::duration_cast<std::chrono::nanoseconds>(now).count());
}

std::optional<std::string> relative_inside(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_normal().lexically_relative(folder);
  if (relative.empty() || *relative.begin() == "..") {
    return std::nullopt;
  }
  return relative.string();
}

std::string relative_to(const fs::path& path, const fs::path& folder) {
  return path.lexically_normal().lexically_relative(folder);
}

bool is_executable_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

std::optional<fs::path> find_on_path(const std::string& name, std::string_view search_path) {
  for (const std::string_view folder : split(search_path, ':')) {
    if (fs::path candidate = fs::path(folder) / name; is_executable_file(candidate)) {
      return candidate;
    }
  }
  return std::nullopt;
}

} // namespace assay
