#include "scenario/layout.h"

#include "support/mapped.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace assay::scenario {
namespace {

constexpr std::size_t most_variables = 3000;

void add_slots_of(const Predicate& predicate, std::set<std::size_t>& slots) {
  for (const Predicate& part : predicate.parts) {
    add_slots_of(part, slots);
  }
  if (predicate.parts.empty()) {
    slots.insert({predicate.left.slot, predicate.right.value_or(predicate.left).slot});
  }
}

/// A diagram stays small if the slots that a rule ties together stand near each other.
std::vector<std::size_t> context_in_order(const Model& model) {
  std::vector<std::set<std::size_t>> tied(model.slots.size());
  const auto tie = [&](const auto& slots) {
    for (const std::size_t slot : slots) {
      tied[slot].insert(slots.begin(), slots.end());
    }
  };
  for (const Rule& rule : model.rules) {
    std::set<std::size_t> slots;
    add_slots_of(rule.predicate, slots);
    tie(slots);
  }
  std::ranges::for_each(model.sub_models, tie, &SubModel::slots);
  std::vector<std::size_t> order;
  std::vector<bool> is_placed(model.slots.size());
  const std::function<void(std::size_t)> place = [&](std::size_t slot) {
    if (!is_placed[slot] && model.slots[slot].is_context()) {
      is_placed[slot] = true;
      order.push_back(slot);
      std::ranges::for_each(tied[slot], std::cref(place));
    }
  };
  for (std::size_t slot = 0; slot < model.slots.size(); ++slot) {
    place(slot);
  }
  return order;
}

std::vector<Chosen> choices_of(const Slot& slot, const NamedText& source) {
  std::vector<Chosen> all;
  for (std::size_t size = slot.fewest; size <= slot.most; ++size) {
    Chosen chosen(size);
    std::ranges::generate(chosen, [next = 0U]() mutable { return next++; });
    for (std::size_t moved = 1; moved > 0;) {
      all.push_back(chosen);
      if (all.size() > most_choices || (size > most_steps && all.size() > most_steps)) {
        throw refusal("{}: '{}' can be chosen in more ways than the limit of {}.\nGive each value "
                      "a slot of its own, and choose a strength.",
                      source.place(slot.offset), slot.name, with_commas(all.size() - 1));
      }
      for (moved = size; moved > 0 && chosen[moved - 1] == slot.values.size() - size + moved - 1;) {
        --moved;
      }
      for (std::size_t place = moved; place > 0 && place <= size; ++place) {
        chosen[place - 1] = (place == moved ? chosen[place - 1] : chosen[place - 2]) + 1;
      }
    }
  }
  return all;
}

} // namespace

Layout::Layout(const Model& whole, const NamedText& source)
    : model(whole), firsts(whole.slots.size()), choices(whole.slots.size()) {
  const auto add = [&](std::size_t slot, std::size_t count, std::size_t size) {
    sizes.insert(sizes.end(), count, static_cast<std::uint32_t>(size));
    owners.insert(owners.end(), count, slot);
  };
  const auto add_each = [&](const std::function<bool(const Slot&)>& is_due) {
    for (std::size_t index = 0; index < model.slots.size(); ++index) {
      if (const Slot& slot = model.slots[index]; is_due(slot)) {
        firsts[index] = static_cast<std::uint32_t>(sizes.size());
        add(index, slot.most, slot.values.size() + 1);
        add(index, slot.moment != Moment::unsaid ? 1 : 0, model.slots[slot.sequence].most + 2);
      }
    }
    return static_cast<std::uint32_t>(sizes.size());
  };
  for (const std::size_t slot : context_in_order(model)) {
    choices[slot] = choices_of(model.slots[slot], source);
    firsts[slot] = context_end++;
    add(slot, 1, choices[slot].size());
  }
  covered_end = add_each([](const Slot& slot) { return slot.is_sequence() && slot.cover > 0; });
  add_each([](const Slot& slot) { return slot.is_sequence() && slot.cover == 0; });
  if (add_each(&Slot::is_event) > most_variables) {
    throw source.error(0, fmt::format("a model may have at most {} slots and steps together.",
                                      with_commas(most_variables)));
  }
}

Chosen Layout::chosen_in(const Row& row, std::size_t slot) const {
  const Slot& own = model.slots[slot];
  const auto first = row.begin() + firsts[slot];
  if (own.is_context()) {
    return choices[slot][*first];
  }
  if (own.is_event()) {
    return *first == 0 ? Chosen() : Chosen{*first - 1};
  }
  return {first,
          std::find(first, first + static_cast<std::ptrdiff_t>(own.most), own.values.size())};
}

std::optional<std::size_t> Layout::moment_in(const Row& row, std::size_t slot) const {
  const std::uint32_t moment = row[firsts[slot] + 1];
  return moment == 0 ? std::nullopt : std::optional<std::size_t>(moment - 1);
}

std::string Layout::text_of(std::size_t slot, const Chosen& chosen) const {
  const std::vector<std::string> names =
      mapped(chosen, [&](std::uint32_t value) { return model.slots[slot].values[value].name(); });
  return join(names, model.slots[slot].joiner);
}

} // namespace assay::scenario
