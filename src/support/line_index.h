#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace assay {

/// Converts between byte offsets and lines of a text. Lines and columns count from 1, in bytes.
class LineIndex {
public:
  explicit LineIndex(std::string_view text);

  std::uint32_t line_of(std::size_t offset) const;
  std::uint32_t column_of(std::size_t offset) const;
  /// The text's size, for a line past its end.
  std::size_t start_of(std::uint32_t line) const;

private:
  std::vector<std::size_t> starts_;
  std::size_t size_;
};

} // namespace assay
