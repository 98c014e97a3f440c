// Words for inputs to hold: one a line, plain or as AFL and libFuzzer write them (`name="\x00a"`).
#pragma once

#include "support/files.h"

#include <vector>

namespace assay {

std::vector<std::string> read_dictionary(const fs::path& file);

/// As libFuzzer reads it.
std::string dictionary_text(const std::vector<std::string>& words);

/// In quotes, with an escape for each byte that is not a printable character of UTF-8.
std::string quoted_input(std::string_view bytes);

std::string to_hex(std::string_view bytes);
/// Nothing unless it is pairs of hexadecimal digits.
std::optional<std::string> from_hex(std::string_view digits);

} // namespace assay
