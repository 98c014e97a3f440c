// Places in a text, as other tools count them.
#pragma once

#include "support/line_index.h"

namespace assay {

/// From 1. The column counts UTF-16 units of the text as it is once it has been made valid UTF-8.
struct TextPosition {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

class Positions {
public:
  explicit Positions(std::string_view text) : text_(text), lines_(text) {}
  TextPosition at(std::size_t offset) const;

private:
  std::string_view text_;
  LineIndex lines_;
};

} // namespace assay
