// Gives the names and the values in a constraint their meaning in the model.
#pragma once

#include "scenario/model/constraint_tokens.h"
#include "scenario/model/reading.h"

namespace assay::scenario {

/// `others` is one name in brackets, or literals.
Predicate comparison_of(const Token& name, Relation relation, const std::vector<Token>& others,
                        Draft& draft);
Predicate containment_of(const Token& name, const Token& value, Draft& draft);
Predicate order_of(const Token& name, const Token& first, const Token& second, Draft& draft);

} // namespace assay::scenario
