// Reads patterns: the built-in ones of catalog/, and a project's own.
#pragma once

#include "model/pattern.h"

namespace assay {

class TomlTable;

const std::vector<Pattern>& built_in_patterns();

/// From the `[define]` and `[[pattern]]` tables of a file. None may have an id of `others`.
std::vector<Pattern> read_patterns(TomlTable& file, const std::vector<Pattern>& others);

} // namespace assay
