#include "reports/mutation/position.h"

#include "support/text.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

namespace assay {

TextPosition Positions::at(std::size_t offset) const {
  const std::uint32_t line = lines_.line_of(offset);
  const std::string_view before = text_.substr(0, offset).substr(lines_.start_of(line));
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(valid_utf8(line == 1 ? without_mark(before) : before), units);
  return {line, 1 + static_cast<std::uint32_t>(units.size())};
}

} // namespace assay
