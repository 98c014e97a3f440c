// Writes hooks into a file's text. `src/runtime/prelude.h` defines the macros that they use.
#pragma once

#include "model/plan.h"

#include <string>
#include <vector>

namespace assay {

struct InstrumentedText {
  std::string text; ///< Every line keeps its number.
  /// For each hook, in the order given, the text that it added before the original code.
  std::vector<Span> added;
};

InstrumentedText instrument(std::string_view original, const std::vector<PlacedHook>& hooks);

/// The switches of these mutants, which are sorted, and no other hook.
std::vector<PlacedHook> only_switches_of(const std::vector<std::size_t>& mutants,
                                         std::vector<PlacedHook> hooks);

} // namespace assay
