#pragma once

#include "model/result.h"
#include "support/console.h"

#include <fmt/format.h>

#include <functional>

namespace assay {

/// Whole lines that a mutant changes, before and after.
struct Hunk {
  std::string file;
  std::uint32_t first_line = 0;
  std::vector<std::string> removed;
  std::vector<std::string> added;
};

using TextOfFile = std::function<std::string_view(const std::string& file)>;

TextOfFile texts_of(const RunResult& result);

/// For reading, in order. Edits that share a line are one hunk.
std::vector<Hunk> hunks_of(const Mutant& mutant, const TextOfFile& text_of);

/// The least indentation among its lines.
std::size_t indentation_of(const Hunk& hunk);

struct DiffLook {
  Style style;
  std::size_t context = 0;           ///< Unchanged lines on each side.
  std::size_t most_lines = SIZE_MAX; ///< Of those that are removed.
};

/// For a terminal: numbered lines with `-` and `+`, without their common indentation.
std::string render_edits(const Mutant& mutant, const TextOfFile& text_of, const DiffLook& look);

} // namespace assay
