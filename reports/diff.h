#pragma once

#include "model/mutant.h"
#include "support/console.h"

#include <fmt/format.h>

namespace assay {

/// The whole lines that an edit touches, before and after.
struct Hunk {
  std::uint32_t first_line = 0;
  std::vector<std::string> removed;
  std::vector<std::string> added;
};

Hunk hunk_of(const Edit& edit, const std::string& text);

struct DiffLook {
  Style style;
  std::size_t context = 0;           ///< Unchanged lines on each side.
  std::size_t most_lines = SIZE_MAX; ///< Of those that are removed.
};

/// For a terminal: numbered lines with `-` and `+`, without their common indentation.
std::string render_diff(const Edit& edit, const std::string& text, const DiffLook& look);

} // namespace assay
