#include "scenario/expected_results.h"

#include "support/text.h"

#include <map>

namespace assay::scenario {
namespace {

/// The rows that are in the set once the variable is given this value.
Node given(Diagram& diagram, Node set, std::uint32_t variable, std::uint32_t value) {
  std::map<Node, Node> known;
  const std::function<Node(Node)> from = [&](Node node) {
    const std::uint32_t tested = diagram.variable_of(node);
    if (tested >= variable) {
      return diagram.follow(node, variable, value);
    }
    const auto [entry, is_new] = known.try_emplace(node);
    if (is_new) {
      entry->second = diagram.branch(
          tested, [&](std::uint32_t next) { return from(diagram.follow(node, tested, next)); });
    }
    return entry->second;
  };
  return from(set);
}

/// The rows for which the set allows the variable at least one value, and at least two.
struct Freedom {
  Node some = never;
  Node several = never;
};

Freedom freedom_of(Diagram& diagram, Node set, std::uint32_t variable) {
  Freedom freedom;
  for (std::uint32_t value = 0; value < diagram.sizes()[variable]; ++value) {
    const Node allowed = given(diagram, set, variable, value);
    freedom.several = diagram.either(freedom.several, diagram.both(freedom.some, allowed));
    freedom.some = diagram.either(freedom.some, allowed);
  }
  return freedom;
}

std::string inputs_of_a_row_in(Space& space, Node set) {
  const Layout& layout = space.layout;
  const Row row =
      space.context.completion(set, Row(layout.context_end, unset), Row(layout.context_end, 0));
  std::vector<std::string> cells;
  for (std::size_t index = 0; index < layout.model.slots.size(); ++index) {
    if (const Slot& slot = layout.model.slots[index]; !slot.is_result) {
      cells.push_back(slot.name + "=" + layout.text_of(index, layout.chosen_in(row, index)));
    }
  }
  return in_brief(join(cells, ", "), 200);
}

} // namespace

void require_decided_results(Space& space, const NamedText& source) {
  // Each result in turn is taken out, so that two which only follow each other are still open.
  Node rows = space.valid_context;
  for (std::uint32_t variable = 0; variable < space.layout.context_end; ++variable) {
    const Slot& slot = space.layout.slot_at(variable);
    if (!slot.is_result) {
      continue;
    }
    const Freedom freedom = freedom_of(space.context, rows, variable);
    if (freedom.several != never) {
      throw source.error(
          slot.offset,
          fmt::format("the $ makes '{}' an expected result, but the constraints leave it open for "
                      "{}.\nAdd a constraint that decides it, or take away the $.",
                      slot.name, inputs_of_a_row_in(space, freedom.several)));
    }
    rows = freedom.some;
  }
}

} // namespace assay::scenario
