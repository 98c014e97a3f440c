// The paths that a command and all that it started have asked the kernel about.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay {

enum class Use : char {
  checked = 's', ///< Whether it is there, or its size or time.
  opened = 'o',
  compiled = 'c', ///< Opened by a compiler, where the broker was asked to tell those apart.
  executed = 'x',
  listed = 'l',
  written = 'w', ///< Made, replaced or removed, whatever it held.
};

struct Lookup {
  Use use = Use::checked;
  std::string path; ///< Absolute, as the program names it. It need not exist.
};

/// A log is these records, one after the other.
std::string record_of(const Lookup& lookup);

/// In order. What a command finds in a file that it has written itself is left out.
std::vector<Lookup> lookups_in(std::string_view log);

} // namespace assay
