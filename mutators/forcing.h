// Makes an expression that is used as a truth value always true, or always false.
#pragma once

#include "mutators/mutator.h"

namespace assay {

/// `condition` stands at `range`. The offer is the last of the site's.
Offer& offer_forced(Site& site, const clang::Expr& condition, Range range, bool value);

/// Whether only its truth is used, so that any other scalar could stand in its place.
bool is_used_as_condition(const Site& site, const clang::Expr& value);

} // namespace assay
