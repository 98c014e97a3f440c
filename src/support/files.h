// Whole-file reads and writes, and questions about paths.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace assay {

namespace fs = std::filesystem;

/// Given a placeholder, these read the file that it stands for.
std::string read_file(const fs::path& path);
std::optional<std::string> try_read_file(const fs::path& path);

/// Replaces the file in one step, so that a crash leaves the old content or the new. Missing
/// folders are created, and the permissions of a replaced file are kept.
void write_file(const fs::path& path, std::string_view content);

/// Like `write_file`, but leaves an equal file and its time stamp alone. True if it wrote.
bool update_file(const fs::path& path, std::string_view content);

/// False if the descriptor took less than all of `bytes`.
bool write_all(int descriptor, std::string_view bytes);

/// Removes a file or a folder, even one whose permissions a test took away. Follows no link.
void remove_tree(const fs::path& path);

/// What changes when a file does.
struct FileStamp {
  std::uint64_t size = 0;
  std::int64_t modified = 0; ///< Nanoseconds since the epoch.
  std::uint32_t mode = 0;
  bool operator==(const FileStamp&) const = default;
};

/// Of the link itself, for a symbolic link.
std::optional<FileStamp> stamp_of(const fs::path& path);
void set_modified(const fs::path& path, std::int64_t nanoseconds);
void touch(const fs::path& path);

/// `path` relative to `folder`, if it lies inside it. Looks at the names only.
std::optional<std::string> relative_inside(const fs::path& path, const fs::path& folder);

/// Like `relative_inside`, but with `../` for a path outside `folder`.
std::string relative_to(const fs::path& path, const fs::path& folder);

/// The first executable file of that name in a list of folders like `PATH`.
std::optional<fs::path> find_on_path(const std::string& name, std::string_view search_path);
bool is_executable_file(const fs::path& path);

} // namespace assay
