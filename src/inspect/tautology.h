#pragma once

#include "inspect/term.h"

namespace assay::inspect {

/// Whether the condition comes out as `truth` for all values that its parts can have. It knows
/// comparisons, logic and the ranges of types; any other part may have any value.
bool is_always(const Value& condition, bool truth);

} // namespace assay::inspect
