// The files that users check in, and that assay reads and adds to.
#pragma once

#include "support/files.h"
#include "support/named_text.h"

namespace assay {

/// The bytes of a file that the user wrote. Nothing if there is no such file; throws if there is
/// one that cannot be read.
std::optional<std::string> read_user_file(const fs::path& path, std::size_t most_megabytes = 256);

/// For a file that the user has named, and that so must exist. As UTF-8. `-` is stdin.
std::string read_named_file(const fs::path& path);

/// Like `read_named_file`, but the caller sets the limit on the file's size.
std::string read_named_bytes(const fs::path& path, std::size_t most_megabytes);
NamedText read_named_text(const fs::path& path, std::size_t most_megabytes);

/// The file's text as UTF-8 with LF, or nothing, for editing.
std::string text_for_editing(const fs::path& path);

/// Saves the edited text in one step, through a link, and with the line ends that the file had.
void save_edited(const fs::path& path, const std::string& text);

} // namespace assay
