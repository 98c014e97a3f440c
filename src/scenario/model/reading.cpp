#include "scenario/model/reading.h"

#include "support/text.h"

#include <algorithm>

namespace assay::scenario {
namespace {

/// A comment is never shown, so it may be in an older encoding.
void require_utf8(const NamedText& source) {
  for (const std::string_view line : split_lines(source.text)) {
    if (const std::string valid = valid_utf8(line); valid != line && !trim(line).starts_with('#')) {
      const auto column = std::ranges::mismatch(line, valid).in1 - line.begin();
      throw source.error(source.offset_of(line) + static_cast<std::size_t>(column),
                         "this is not UTF-8. Save the model as UTF-8 or UTF-16.");
    }
  }
}

} // namespace

void Draft::add_slot(Slot slot) {
  const auto reject = [&](std::string_view message) { throw source.error(slot.offset, message); };
  if (model.slots.size() == most_slots) {
    reject(fmt::format("a model may have at most {} slots.", with_commas(most_slots)));
  }
  if (model.find_slot(slot.name)) {
    reject(fmt::format("two slots are named '{}'. Rename one.", slot.name));
  }
  if (slot.values.empty()) {
    reject(fmt::format("'{}' has no values.", slot.name));
  }
  if (const std::size_t most = slot.is_sequence() ? most_steps : most_choices;
      slot.values.size() > most) {
    reject(fmt::format("'{}' may have at most {} values.", slot.name, with_commas(most)));
  }
  if (std::ranges::all_of(slot.values, &Value::is_negative)) {
    reject(fmt::format("every value of '{}' is negative. It needs one that is not.", slot.name));
  }
  for (const Value& value : slot.values) {
    if (contains(slot.name + join(value.names, ""), std::string_view("\0", 1))) {
      reject("a name or a value holds a zero byte, which no environment variable can carry.");
    }
  }
  slot.folded_name = model.folded(slot.name);
  model.slots.push_back(std::move(slot));
}

void Draft::add_sub_model(const std::vector<std::pair<std::string, std::size_t>>& names,
                          std::size_t strength, std::size_t offset) {
  SubModel sub_model{.strength = strength};
  for (const auto& [name, at] : names) {
    const std::size_t slot = slot_named(name, at);
    if (!model.slots[slot].is_context()) {
      throw source.error(at, fmt::format("'{}' is not context, so it has no strength.", name));
    }
    if (std::ranges::count(sub_model.slots, slot) == 0) {
      sub_model.slots.push_back(slot);
    }
  }
  if (sub_model.slots.empty() || strength > sub_model.slots.size()) {
    throw source.error(offset, fmt::format("a sub-model of {} cannot have strength {}.",
                                           count_of(sub_model.slots.size(), "slot"), strength));
  }
  model.sub_models.push_back(std::move(sub_model));
}

std::size_t Draft::slot_named(std::string_view name, std::size_t offset) const {
  if (const auto slot = model.find_slot(name)) {
    return *slot;
  }
  throw source.error(offset, fmt::format("there is no slot '{}'.{}", in_brief(name, 60),
                                         suggestion(name, model.slot_names())));
}

void Draft::warn(std::size_t offset, std::string_view message) {
  constexpr std::size_t most_warnings = 100;
  if (warnings.size() < most_warnings) {
    warnings.push_back(fmt::format("{}: {}", source.place(offset), printable(valid_utf8(message))));
  }
}

Draft read_model(const NamedText& source, const Dialect& dialect) {
  require_utf8(source);
  Draft draft{source, {.is_case_sensitive = dialect.is_case_sensitive}};
  // A PICT model cannot begin with a sub-model.
  if (trim(source.text).starts_with('{') || source.name.ends_with(".json")) {
    read_json_model(draft);
  } else {
    read_pict_model(draft, dialect);
  }
  return draft;
}

} // namespace assay::scenario
