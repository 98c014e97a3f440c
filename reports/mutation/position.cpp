#include "reports/mutation/position.h"

#include "support/text.h"

namespace assay {

TextPosition Positions::at(std::size_t offset) const {
  TextPosition position{lines_.line_of(offset), 1};
  const std::string_view before = text_.substr(0, offset).substr(lines_.start_of(position.line));
  for (const char letter : valid_utf8(position.line == 1 ? without_mark(before) : before)) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool continues = (byte & 0xC0) == 0x80;
    const bool needs_two_units = byte >= 0xF0;
    position.column += (continues ? 0 : 1) + (needs_two_units ? 1 : 0);
  }
  return position;
}

} // namespace assay
