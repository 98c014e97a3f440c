// The readers of what users write and tests print, behind one signature, for the tests and the
// fuzzer. Each has a folder of inputs/: `sample*` are good, and `found*` once broke it.
#pragma once

#include "support/files.h"

#include <span>

namespace assay {

struct Parser {
  std::string_view name;
  /// What it read, as text to compare. For bad input it throws an `Error`, and nothing else.
  std::string (*read)(const fs::path& file);
  bool is_saved_by_people = true;
};

std::span<const Parser> all_parsers();

} // namespace assay
