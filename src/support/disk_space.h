#pragma once

#include "support/files.h"

namespace assay {

/// Whether the disk that holds `folder` has room for so many more bytes, and a little to spare.
bool has_space(const fs::path& folder, std::uint64_t bytes);

/// Throws unless `has_space`. The message reads "too little room for <purpose>".
void require_space(const fs::path& folder, std::uint64_t bytes, std::string_view purpose);

/// Of all files in a folder and below it, without following links. 0 if there is no such folder.
std::uint64_t size_of_tree(const fs::path& folder);

} // namespace assay
