// Reads CMakeCache.txt.
#pragma once

#include "support/files.h"

#include <map>

namespace assay {

struct CacheEntry {
  std::string type;
  std::string value;
  std::string description;

  /// By the rule of CMake's `if`.
  bool is_on() const;
};

/// By name. Empty if `build` has no cache.
std::map<std::string, CacheEntry> read_cmake_cache(const fs::path& build);

} // namespace assay
