#include "project/cmake_cache.h"

#include "support/glob.h"
#include "support/text.h"

#include <llvm/ADT/StringRef.h>
#include <utility>

namespace assay {

bool CacheEntry::is_on() const {
  return !any_name_matches({"", "0", "off", "no", "false", "n", "ignore", "*notfound"},
                           to_lower(value));
}

/// A line is `NAME:TYPE=VALUE`, or a comment. Those with `//` describe the entry below them.
std::map<std::string, CacheEntry> read_cmake_cache(const fs::path& build) {
  const std::string cache = try_read_file(build / "CMakeCache.txt").value_or("");
  std::map<std::string, CacheEntry> entries;
  std::string description;
  for (const std::string_view line : split_lines(cache)) {
    const auto [key, value] = llvm::StringRef(line).split('=');
    const auto [name, type] = key.rsplit(':');
    if (line.starts_with("//")) {
      description += line.substr(2);
    } else if (!type.empty() && !line.starts_with('#')) {
      entries[name.str()] = {type.str(), value.str(), std::exchange(description, "")};
    }
  }
  return entries;
}

} // namespace assay
