#pragma once

#include "inspect/term.h"

namespace assay::inspect {

/// The condition that a matcher of GoogleMock or Catch2 puts on a value.
Value condition_of_matcher(const Value& actual, const Value& matcher);

/// Whether it is GoogleMock's `_`, or one of its kin.
bool matches_anything(const Value& matcher);

} // namespace assay::inspect
