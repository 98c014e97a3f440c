// Hashes of what the seed 1 gives. Tuning a generator or the search changes them, and a failure
// shows the new ones. Another compiler or standard library must not change them.
#pragma once

#include "support/hash.h"

namespace assay::witness {

constexpr const char* pin_of_values = "1f532e00dbbf";
constexpr const char* pin_of_scripts = "e55f8e1cde74";
constexpr const char* pin_of_search = "ca9ed6ccb53a";

inline std::string pin_of(std::string_view bytes) {
  return hash_of(bytes).substr(0, 12);
}

} // namespace assay::witness
