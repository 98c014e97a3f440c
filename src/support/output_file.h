// The files that a user names with `-o`, `--json` and the like.
#pragma once

#include "support/files.h"

namespace assay {

/// Whether writing there adds to a stream, such as a pipe or /dev/stdout, and so replaces nothing.
bool is_stream(const fs::path& path);

/// The file gets all of `content` or stays as it was, even after `kill -9`, a full disk or a power
/// cut. A link is written through.
void write_output(const fs::path& path, std::string_view content);

} // namespace assay
