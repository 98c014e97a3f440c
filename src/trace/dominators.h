#pragma once

#include <cstddef>
#include <vector>

namespace assay::trace {

/// The successors of each node.
using Graph = std::vector<std::vector<std::size_t>>;

/// The nodes that every path from `entry` to `exit` has, in order and without these two. Empty if
/// there is no path.
std::vector<std::size_t> dominators_of(const Graph& graph, std::size_t entry, std::size_t exit);

} // namespace assay::trace
