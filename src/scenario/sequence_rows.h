#pragma once

#include "scenario/space.h"

namespace assay::scenario {

/// A sequence covering array: few sequences in which every `Slot::cover` values stand in every
/// order that `allowed` has, perhaps with others between them. Each has all of the slot's
/// variables. `allowed` tests no earlier variable.
std::vector<Row> sequence_rows(Space& space, std::size_t slot, Node allowed, std::uint64_t seed);

} // namespace assay::scenario
