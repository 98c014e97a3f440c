#include "support/placeholder.h"

#include "support/descriptor.h"
#include "support/error.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <climits>

namespace assay {
namespace {

/// A placeholder holds this text, the original's path, a zero byte, and the original's version.
constexpr std::string_view opening = "A placeholder of assay's, for ";
constexpr const char* name_in_lazy_folder = ".assay-lazy-folder";
constexpr mode_t permission_bits = 0777;

} // namespace

void make_placeholder(const fs::path& path, const fs::path& original, std::string_view version) {
  const FileStamp stamp = stamp_of(original).value_or(FileStamp());
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!file ||
      !write_all(file.get(), fmt::format("{}{}{}{}", opening, original.native(), '\0', version))) {
    throw system_failure("write " + path.string());
  }
  ::fchmod(file.get(), (stamp.mode & permission_bits) | S_IRUSR | S_IWUSR | S_ISVTX);
  if ((stamp_of(path).value_or(FileStamp()).mode & S_ISVTX) == 0) {
    fs::copy_file(original, path, fs::copy_options::overwrite_existing);
  }
}

std::optional<std::string> read_placeholder(const fs::path& path) {
  struct stat status = {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
      (status.st_mode & S_ISVTX) == 0) {
    return std::nullopt;
  }
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes(2 * PATH_MAX, '\0');
  bytes.resize(
      static_cast<std::size_t>(std::max(0L, ::read(file.get(), bytes.data(), bytes.size()))));
  return bytes.starts_with(opening) ? std::optional(bytes) : std::nullopt;
}

fs::path content_path(const fs::path& path) {
  const auto bytes = read_placeholder(path);
  return bytes ? fs::path(bytes->c_str() + opening.size()) : path;
}

void fill_placeholder(const fs::path& path, bool with_content) {
  const fs::path original = content_path(path);
  if (original == path) {
    return;
  }
  const mode_t mode = stamp_of(path).value_or(FileStamp()).mode & permission_bits;
  // In one step, so that an interrupted copy is never taken for the file.
  const fs::path draft = path.parent_path() / fmt::format(".assay-filling-{}", ::getpid());
  if (with_content) {
    fs::copy_file(original, draft, fs::copy_options::overwrite_existing);
    set_modified(draft, stamp_of(original).value_or(FileStamp()).modified);
  } else {
    write_file(draft, "");
  }
  ::chmod(draft.c_str(), mode);
  fs::rename(draft, path);
}

void make_lazy_folder(const fs::path& folder, const fs::path& original) {
  fs::create_directories(folder);
  make_placeholder(folder / name_in_lazy_folder, original, "");
}

bool fill_lazy_folder(const fs::path& folder) {
  const fs::path marker = folder / name_in_lazy_folder;
  const fs::path original = content_path(marker);
  if (original == marker) {
    return false;
  }
  fs::remove(marker);
  std::error_code error;
  for (fs::directory_iterator entry(original, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path path = folder / entry->path().filename();
    const mode_t mode = stamp_of(entry->path()).value_or(FileStamp()).mode;
    std::error_code has_gone;
    if (S_ISDIR(mode)) {
      make_lazy_folder(path, entry->path());
    } else if (S_ISLNK(mode)) {
      fs::copy_symlink(entry->path(), path, has_gone);
    } else if (S_ISREG(mode) && path != marker) {
      make_placeholder(path, content_path(entry->path()), "");
    }
  }
  return true;
}

} // namespace assay
