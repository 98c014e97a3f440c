#include "support/line_index.h"

#include <algorithm>

namespace assay {

LineIndex::LineIndex(std::string_view text) : starts_{0}, size_(text.size()) {
  for (std::size_t at = text.find('\n'); at != std::string_view::npos;
       at = text.find('\n', at + 1)) {
    starts_.push_back(at + 1);
  }
}

std::uint32_t LineIndex::line_of(std::size_t offset) const {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
}

std::uint32_t LineIndex::column_of(std::size_t offset) const {
  return static_cast<std::uint32_t>(offset - start_of(line_of(offset)) + 1);
}

std::size_t LineIndex::start_of(std::uint32_t line) const {
  return line >= 1 && line <= starts_.size() ? starts_[line - 1] : size_;
}

} // namespace assay
