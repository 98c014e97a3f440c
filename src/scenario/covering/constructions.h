// Covering arrays from algebra, for variables that no constraint ties together.
#pragma once

#include "scenario/covering/diagram.h"
#include "support/random.h"

namespace assay::scenario {

/// The smallest that a construction gives. Empty if none has fewer rows than `to_beat`.
std::vector<Row> construct(const std::vector<std::uint32_t>& sizes, std::size_t strength,
                           std::size_t to_beat, Random& random);

/// For pairs, with `size` values for every variable: the shifts of one row that a search finds.
/// Empty if it finds none that has fewer rows than `to_beat`.
std::vector<Row> from_starter(std::uint32_t variables, std::uint32_t size, std::size_t to_beat,
                              Random& random);

} // namespace assay::scenario
