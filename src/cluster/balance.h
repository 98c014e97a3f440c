#pragma once

#include <cstdint>
#include <vector>

namespace assay {

/// For each item, one of `parts`, so that their costs come out nearly equal: the costliest item
/// first, each to the part that has least. Whole numbers make it the same on every machine.
std::vector<std::size_t> balance(const std::vector<std::uint64_t>& costs, std::size_t parts);

} // namespace assay
