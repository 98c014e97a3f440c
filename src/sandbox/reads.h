// What a test has consulted. A file of the work copy has its path in that copy, and any other its
// absolute path. A file need not have been there.
#pragma once

#include "process/lookups.h"
#include "support/files.h"

#include <set>

namespace assay {

/// A path stands for the file's content. One with `/` at its end stands for the names in a folder,
/// and one with `/.` for whether the file is there, and its size.
using Reads = std::set<std::string>;

/// Among `Reads`, this stands for everything.
constexpr const char* unknown_reads = "";

/// Nothing for a path that was only written.
std::optional<std::string> read_for(Use use, const std::string& path);
std::string path_of_read(const std::string& read);

/// Changes when what the read would find does. Empty for a file that is not there. `read` is
/// absolute.
std::string state_of_read(const std::string& read);

} // namespace assay
