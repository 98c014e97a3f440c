#include "cluster/balance.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

namespace assay {

std::vector<std::size_t> balance(const std::vector<std::uint64_t>& costs, std::size_t parts) {
  std::vector<std::size_t> items(costs.size());
  std::iota(items.begin(), items.end(), 0);
  std::ranges::stable_sort(items, std::greater(), [&](std::size_t item) { return costs[item]; });
  std::set<std::pair<std::uint64_t, std::size_t>> loads;
  for (std::size_t part = 0; part < std::min(parts, costs.size()); ++part) {
    loads.emplace(0, part);
  }
  std::vector<std::size_t> part_of(costs.size());
  for (const std::size_t item : items) {
    const auto [load, part] = loads.extract(loads.begin()).value();
    part_of[item] = part;
    loads.emplace(load + costs[item], part);
  }
  return part_of;
}

} // namespace assay
