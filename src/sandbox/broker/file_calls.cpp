#include "sandbox/broker/file_calls.h"

namespace assay {

const std::vector<FileCall>& file_calls() {
  using enum Effect;
  using enum Follows;
  static const std::vector<FileCall> calls{
      {"open", {{opens, -1, 0, always, 1}}},
      {"openat", {{opens, 0, 1, always, 2}}},
      {"creat", {{writes, -1, 0}}},

      {"stat", {{reads, -1, 0}}},
      {"stat64", {{reads, -1, 0}}},
      {"lstat", {{reads, -1, 0, never}}},
      {"lstat64", {{reads, -1, 0, never}}},
      {"newfstatat", {{reads, 0, 1, unless_flagged, 3}}},
      {"fstatat64", {{reads, 0, 1, unless_flagged, 3}}},
      {"statx", {{reads, 0, 1, unless_flagged, 2}}},
      {"statfs", {{reads, -1, 0}}},
      {"statfs64", {{reads, -1, 0}}},
      {"getxattr", {{reads, -1, 0}}},
      {"lgetxattr", {{reads, -1, 0, never}}},
      {"listxattr", {{reads, -1, 0}}},
      {"llistxattr", {{reads, -1, 0, never}}},
      {"inotify_add_watch", {{reads, -1, 1}}},
      {"chdir", {{reads, -1, 0}}},
      {"access", {{checks_access, -1, 0}}},
      {"faccessat", {{checks_access, 0, 1}}},
      {"faccessat2", {{checks_access, 0, 1, unless_flagged, 3}}},
      {"readlink", {{reads_link, -1, 0, never}}},
      {"readlinkat", {{reads_link, 0, 1, never}}},
      {"execve", {{executes, -1, 0}}},
      {"execveat", {{executes, 0, 1, unless_flagged, 4}}},

      {"mkdir", {{creates, -1, 0, never}}},
      {"mkdirat", {{creates, 0, 1, never}}},
      {"mknod", {{creates, -1, 0, never}}},
      {"mknodat", {{creates, 0, 1, never}}},
      {"symlink", {{creates, -1, 1, never}}},
      {"symlinkat", {{creates, 1, 2, never}}},
      {"link", {{links, -1, 0, never}, {creates, -1, 1, never}}},
      {"linkat", {{links, 0, 1, if_flagged, 4}, {creates, 2, 3, never}}},
      {"rmdir", {{removes, -1, 0, never}}},
      {"unlink", {{removes, -1, 0, never}}},
      {"unlinkat", {{removes, 0, 1, never}}},
      {"rename", {{removes, -1, 0, never}, {replaces, -1, 1, never}}},
      {"renameat", {{removes, 0, 1, never}, {replaces, 2, 3, never}}},
      {"renameat2", {{removes, 0, 1, never, 4}, {replaces, 2, 3, never}}},

      {"truncate", {{alters, -1, 0}}},
      {"truncate64", {{alters, -1, 0}}},
      {"chmod", {{alters, -1, 0}}},
      {"fchmod", {{alters, 0}}},
      {"fchmodat", {{alters, 0, 1}}},
      {"chown", {{alters, -1, 0}}},
      {"chown32", {{alters, -1, 0}}},
      {"lchown", {{alters, -1, 0, never}}},
      {"lchown32", {{alters, -1, 0, never}}},
      {"fchown", {{alters, 0}}},
      {"fchown32", {{alters, 0}}},
      {"fchownat", {{alters, 0, 1, unless_flagged, 4}}},
      {"utime", {{alters, -1, 0}}},
      {"utimes", {{alters, -1, 0}}},
      {"futimesat", {{alters, 0, 1}}},
      {"utimensat", {{alters, 0, 1, unless_flagged, 3}}},
      {"utimensat_time64", {{alters, 0, 1, unless_flagged, 3}}},
      {"setxattr", {{alters, -1, 0}}},
      {"lsetxattr", {{alters, -1, 0, never}}},
      {"fsetxattr", {{alters, 0}}},
      {"removexattr", {{alters, -1, 0}}},
      {"lremovexattr", {{alters, -1, 0, never}}},
      {"fremovexattr", {{alters, 0}}},
      {"ioctl", {{alters, 0}}}, // Only the requests that set a file's flags.
  };
  return calls;
}

} // namespace assay
