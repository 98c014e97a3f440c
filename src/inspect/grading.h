// Grades a condition. Every framework's assertions are turned into conditions first.
#pragma once

#include "inspect/term.h"
#include "model/inspection.h"

namespace assay::inspect {

struct Graded {
  Grade grade = Grade::opaque;
  std::string reason;
  Value not_null; ///< If all that it says is that this is not null.
};

/// For an assertion that passes if the condition comes out as `truth`.
Graded grade_condition(const Value& condition, bool truth = true);

// Conditions that C++ has no operator for.
Value is_near(Value actual, Value expected, Value tolerance);
/// `share` of the expected value.
Value is_relatively_near(Value actual, Value expected, Value share);
/// It has some size, member, beginning or the like.
Value has_structure(Value actual);
Value is_unclear(Value actual, const std::string& why);

} // namespace assay::inspect
