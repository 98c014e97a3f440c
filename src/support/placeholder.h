// Small files and folders that stand for large ones in a copy of a project. In the sandbox they
// look like their originals, and become real copies only when a program would change them.
//
// The sticky bit, which means nothing on a file, marks them, so `lstat` is enough to rule one out.
#pragma once

#include "support/files.h"

namespace assay {

/// `version` makes the placeholder's bytes differ when the original's do. On a file system that
/// cannot mark one, this makes a real copy.
void make_placeholder(const fs::path& path, const fs::path& original, std::string_view version);

/// The placeholder's own bytes. Nothing for any other file.
std::optional<std::string> read_placeholder(const fs::path& path);

/// Where the file's content is: in the original for a placeholder, and otherwise in itself.
fs::path content_path(const fs::path& path);

/// Turns a placeholder into a file of its own.
void fill_placeholder(const fs::path& path, bool with_content);

/// Makes an empty folder stand for `original`, until something looks into it.
void make_lazy_folder(const fs::path& folder, const fs::path& original);

/// Gives such a folder placeholders for all that its original holds. False for any other folder.
bool fill_lazy_folder(const fs::path& folder);

} // namespace assay
