#include "scenario/counter.h"

#include "support/interrupt.h"

#include <algorithm>

namespace assay::scenario {

std::string to_text(const Count& count) {
  constexpr std::size_t most_digits = 20;
  std::string digits = count.get_str();
  if (digits.size() > most_digits) {
    return fmt::format("about {}.{}e{}", digits[0], digits[1], digits.size() - 1);
  }
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, ",");
  }
  return digits;
}

Counter::Counter(const Layout& layout, const Diagram& diagram, const std::vector<Node>& sets)
    : layout_(layout), diagram_(diagram), kinds_(layout.model.slots.size()) {
  std::vector<bool> is_seen(diagram.node_count());
  for (std::vector<Node> due = sets; !due.empty();) {
    const Node node = due.back();
    due.pop_back();
    if (node <= always || is_seen[node]) {
      continue;
    }
    is_seen[node] = true;
    const std::uint32_t variable = diagram.variable_of(node);
    std::vector<std::uint32_t>& kinds = kinds_[layout.owners[variable]];
    kinds.resize(layout.slot_at(variable).pick == Pick::permutation ? layout.sizes[variable] : 0);
    std::map<std::pair<std::uint32_t, Node>, std::uint32_t> finer;
    for (std::uint32_t value = 0; value < layout.sizes[variable]; ++value) {
      due.push_back(diagram.follow(node, variable, value));
      if (!kinds.empty()) {
        kinds[value] = finer.try_emplace({kinds[value], due.back()}, value).first->second;
      }
    }
  }
}

Count Counter::count(Node node, std::uint32_t variable) {
  Row row(layout_.sizes.size());
  return count_from(row, node, variable);
}

Count Counter::count_after(Row& row, Node node, std::uint32_t variable, std::uint32_t value) {
  const Slot& slot = layout_.slot_at(variable);
  const auto here = row.begin() + variable;
  if (slot.pick == Pick::permutation && value < slot.values.size() &&
      std::find(row.begin() + layout_.firsts[layout_.owners[variable]], here, value) != here) {
    return 0;
  }
  *here = value;
  return count_from(row, diagram_.follow(node, variable, value), variable + 1);
}

Count Counter::count_from(Row& row, Node node, std::uint32_t variable) {
  constexpr std::size_t most_known = 3'000'000;
  if (node == never || variable == row.size()) {
    return node == never ? 0 : 1;
  }
  Row key;
  const std::size_t slot = layout_.owners[variable];
  for (std::uint32_t step = layout_.firsts[slot]; step < variable && !kinds_[slot].empty();
       ++step) {
    key.push_back(kinds_[slot][row[step]]);
  }
  std::ranges::sort(key);
  key.insert(key.end(), {variable, node});
  if (const auto known = known_.find(key); known != known_.end()) {
    return known->second;
  }
  throw_if_interrupted();
  if (known_.size() > most_known) {
    throw refusal("the constraints single out too many values of a permutation to be worked out.\n"
                  "Split the sequence, or give it fewer constraints.");
  }
  Count total = 0;
  for (std::uint32_t value = 0; value < layout_.sizes[variable]; ++value) {
    total += count_after(row, node, variable, value);
  }
  return known_[key] = total;
}

} // namespace assay::scenario
