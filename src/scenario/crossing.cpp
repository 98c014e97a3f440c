#include "scenario/crossing.h"

#include "scenario/sequence_rows.h"

#include <algorithm>

namespace assay::scenario {

Node Crossing::follow(Node node, std::uint32_t variable, const Row& values) const {
  for (const std::uint32_t value : values) {
    node = space_.diagram.follow(node, variable++, value);
  }
  return node;
}

const std::vector<Row>& Crossing::sequences_at(Node node, std::uint32_t variable) {
  const auto [known, is_new] = sequences_.try_emplace({node, variable});
  if (is_new) {
    known->second = sequence_rows(space_, space_.layout.owners[variable], node, seed_);
  }
  return known->second;
}

Count Crossing::count(const Row& start) {
  return count_from(follow(space_.valid, 0, start), static_cast<std::uint32_t>(start.size()));
}

Count Crossing::count_from(Node node, std::uint32_t variable) {
  const Layout& layout = space_.layout;
  const auto [known, is_new] = counts_.try_emplace({node, variable});
  Count& total = known->second;
  if (!is_new) {
    return total;
  }
  if (Count all = counter_.count(node, variable);
      all == 0 || variable >= layout.covered_end || layout.covered_end == layout.context_end) {
    total = std::move(all);
  } else if (variable < layout.context_end) {
    for (std::uint32_t value = 0; value < layout.sizes[variable]; ++value) {
      total += count_from(follow(node, variable, {value}), variable + 1);
    }
  } else {
    for (const Row& steps : sequences_at(node, variable)) {
      total += count_from(follow(node, variable, steps),
                          variable + static_cast<std::uint32_t>(steps.size()));
    }
  }
  return total;
}

bool Crossing::each(Row start, const Visit& visit) {
  const Node node = follow(space_.valid, 0, start);
  const auto variable = static_cast<std::uint32_t>(start.size());
  start.resize(space_.layout.sizes.size());
  return each_from(start, node, variable, visit);
}

bool Crossing::each_from(Row& row, Node node, std::uint32_t variable, const Visit& visit) {
  const Layout& layout = space_.layout;
  if (variable == row.size()) {
    return visit(row);
  }
  if (variable >= layout.context_end && variable < layout.covered_end) {
    return std::ranges::all_of(sequences_at(node, variable), [&](const Row& steps) {
      std::ranges::copy(steps, row.begin() + variable);
      return each_from(row, follow(node, variable, steps),
                       variable + static_cast<std::uint32_t>(steps.size()), visit);
    });
  }
  const std::uint32_t size = layout.sizes[variable];
  // A sequence's last value is its end, and a shorter sequence comes first.
  const std::uint32_t first = layout.slot_at(variable).is_sequence() ? size - 1 : 0;
  for (std::uint32_t tried = 0; tried < size; ++tried) {
    const std::uint32_t value = (first + tried) % size;
    if (counter_.count_after(row, node, variable, value) > 0 &&
        !each_from(row, space_.diagram.follow(node, variable, value), variable + 1, visit)) {
      return false;
    }
  }
  return true;
}

} // namespace assay::scenario
