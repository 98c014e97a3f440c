// Unified diffs, as git, diff -u and quilt write them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace assay {

struct PatchLine {
  char sign = ' '; ///< ' ', '-' or '+'.
  std::string text;
};

struct PatchHunk {
  std::uint32_t new_start = 0; ///< The number of its first line after the change.
  std::vector<PatchLine> lines;
};

struct FilePatch {
  std::string path; ///< After the change. For a file that was deleted, before it.
  bool is_deleted = false;
  std::vector<PatchHunk> hunks;
  std::string old_path; ///< Before the change, as the patch gives it. For a new file, after it.
};

struct Patch {
  std::string subject; ///< From a mail's or Debian's header, if it has one.
  std::vector<FilePatch> files;
};

/// `name` is for messages. Paths are as the patch gives them, `a/` and `b/` included.
Patch parse_patch(const std::string& name, std::string_view text);

/// Makes the paths relative to the project. It takes off one leading folder such as git's `b/`,
/// and the folders that lead from a repository's root to the project.
void strip_paths(Patch& patch, const std::filesystem::path& project);

/// The same patch, to be applied the other way.
Patch reversed(Patch patch);

} // namespace assay
