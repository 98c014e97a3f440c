#pragma once

#include "support/named_text.h"

#include <vector>

namespace assay::scenario {

struct Token {
  enum class Kind { word, name, string, number, sign, end };

  Kind kind = Kind::end;
  std::string text;       ///< A word in lower case; a name or a string without its delimiters.
  std::size_t offset = 0; ///< In the file.
  std::string_view spelling;
};

/// `text` begins at `offset` in the file, where it may be written with JSON's escapes. The last
/// token is an `end`.
std::vector<Token> split_constraints(const NamedText& source, std::string_view text,
                                     std::size_t offset);

} // namespace assay::scenario
