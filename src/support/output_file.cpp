#include "support/output_file.h"

#include "support/descriptor.h"
#include "support/error.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace assay {
namespace {

/// Unlike `weakly_canonical`, this also follows a link to a file that is not there yet.
fs::path behind_links(fs::path path) {
  constexpr int most_links = 40;
  for (int links = 0; links < most_links && fs::is_symlink(path); ++links) {
    path = path.parent_path() / fs::read_symlink(path);
  }
  return fs::absolute(path);
}

/// The draft has no name until it is whole, so a run that is killed leaves none behind.
bool write_draft(const fs::path& draft, std::string_view content, std::optional<FileStamp> old) {
  const Descriptor nameless(
      ::open(draft.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  // NFS and a few others have no such files.
  const Descriptor named(
      nameless ? -1 : ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  const int file = nameless ? nameless.get() : named.get();
  if (file >= 0 && old) {
    ::fchmod(file, old->mode);
  }
  return file >= 0 && write_all(file, content) && ::fdatasync(file) == 0 &&
         (named || ::linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", file).c_str(), AT_FDCWD,
                            draft.c_str(), AT_SYMLINK_FOLLOW) == 0);
}

} // namespace

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  const std::string& name = path.native();
  return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
         name.starts_with("/proc/") || fs::is_other(path, ignored);
}

void write_output(const fs::path& path, std::string_view content) {
  if (is_stream(path)) {
    const Descriptor stream(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!stream || !write_all(stream.get(), content)) {
      throw system_failure("write " + path.string());
    }
    return;
  }
  const fs::path file = behind_links(path);
  const fs::path draft = file.parent_path() / fmt::format(".assay-draft-{}", ::gettid());
  ::unlink(draft.c_str());
  if (!write_draft(draft, content, stamp_of(file)) || ::rename(draft.c_str(), file.c_str()) != 0) {
    const int cause = errno;
    ::unlink(draft.c_str());
    errno = cause;
    throw system_failure("write " + path.string());
  }
}

} // namespace assay
