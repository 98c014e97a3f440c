#include "scenario/space.h"

#include "scenario/expected_results.h"

#include <algorithm>
#include <numeric>

namespace assay::scenario {

Space::Space(Draft& draft)
    : layout(draft.model, draft.source), diagram(layout.sizes), conditions(layout, diagram),
      context({layout.sizes.begin(), layout.sizes.begin() + layout.context_end}) {
  apply_rules(draft);
  const Node positive = diagram.both(valid, conditions.few_negatives(0));
  Counter counter(layout, diagram, {valid, positive});
  std::vector<std::uint32_t> variables(layout.context_end);
  std::iota(variables.begin(), variables.end(), 0);
  const auto is_possible = [&](Node rest) { return counter.count(rest, layout.context_end) > 0; };
  valid_context = context.import(diagram, valid, variables, is_possible);
  positive_context = context.import(diagram, positive, variables, is_possible);
  require_decided_results(*this, draft.source);
  for (std::size_t slot = 0; slot < draft.model.slots.size() && allowed < generated; ++slot) {
    warn_of_unreachable(draft, slot);
  }
}

void Space::apply_rules(Draft& draft) {
  const Node all = conditions.well_formed();
  valid = all;
  generated = allowed = count(all);
  const auto apply = [&](Node kept, std::size_t offset, Exclusion exclusion) {
    const Node before = std::exchange(valid, diagram.both(valid, kept));
    diagram.forget_combinations();
    exclusion.cases = valid == before ? Count(0) : Count(allowed - count(valid));
    allowed -= exclusion.cases;
    if (allowed == 0) {
      throw draft.source.error(offset,
                               fmt::format("no case is left after this rule: {}", exclusion.rule));
    }
    exclusions.push_back(std::move(exclusion));
  };
  for (const Rule& rule : draft.model.rules) {
    const Node kept = conditions.of(rule.predicate);
    apply(kept, rule.offset, {rule.text, draft.source.place(rule.offset)});
    if (exclusions.back().cases == 0) {
      draft.warn(rule.offset, count(diagram.without(all, kept)) == 0
                                  ? "this constraint excludes nothing."
                                  : "this constraint excludes nothing that earlier ones do not.");
    }
  }
  if (const Node kept = conditions.few_negatives(1); kept != always) {
    apply(kept, 0, {"a case has at most one negative value"});
  }
}

void Space::warn_of_unreachable(Draft& draft, std::size_t slot) {
  const Slot& own = draft.model.slots[slot];
  std::vector<bool> is_reached(own.values.size());
  Row partial(layout.context_end, unset);
  for (std::uint32_t choice = 0; choice < layout.choices[slot].size(); ++choice) {
    partial[layout.firsts[slot]] = choice;
    if (context.allows(valid_context, partial)) {
      std::ranges::for_each(layout.choices[slot][choice],
                            [&](std::uint32_t value) { is_reached[value] = true; });
    }
  }
  for (std::uint32_t value = 0; value < own.values.size(); ++value) {
    if (own.is_context()
            ? !is_reached[value]
            : count(diagram.both(valid, conditions.has_in_order(slot, {value}))) == 0) {
      draft.warn(own.offset, fmt::format("the constraints make the value '{}' of '{}' unreachable.",
                                         own.values[value].name(), own.name));
    }
  }
}

} // namespace assay::scenario
