#include "support/named_text.h"

#include "support/line_index.h"
#include "support/text.h"

namespace assay {

std::string NamedText::place(std::size_t offset) const {
  const LineIndex lines(text);
  offset = std::min(offset, text.size());
  return fmt::format("{}:{}:{}", name, lines.line_of(offset), lines.column_of(offset));
}

Error NamedText::error(std::size_t offset, std::string_view message) const {
  return bad_input("{}: {}", place(offset), printable(valid_utf8(message)));
}

} // namespace assay
