#include "scenario/model/constraint_terms.h"

#include "scenario/model/words.h"
#include "support/text.h"

#include <algorithm>

namespace assay::scenario {
namespace {

using Part = Operand::Part;

std::optional<Operand> part_of(const Model& model, std::size_t index, const std::string& word) {
  const Slot& slot = model.slots[index];
  const auto step = static_cast<std::size_t>(parse_integer(word).value_or(0));
  if (word == "length") {
    return Operand{index, Part::length};
  }
  if (slot.is_sequence() && (word == "last" || (step >= 1 && step <= slot.most))) {
    return word == "last" ? Operand{index, Part::last_step} : Operand{index, Part::step, step - 1};
  }
  if (word == "at" && slot.moment != Moment::unsaid) {
    return Operand{index, Part::moment};
  }
  if (word == "step" && slot.moment == Moment::during) {
    return Operand{index, Part::struck_step};
  }
  return std::nullopt;
}

Operand operand_of(const Token& token, const Draft& draft) {
  const std::string_view name = trim(token.text);
  const std::size_t dot = name.rfind('.');
  const auto owner = draft.model.find_slot(name.substr(0, dot));
  if (draft.model.find_slot(name) || !owner) {
    return {draft.slot_named(name, token.offset)};
  }
  if (const auto operand = part_of(draft.model, *owner, to_lower(name.substr(dot + 1)))) {
    return *operand;
  }
  throw draft.source.error(
      token.offset,
      fmt::format("'{}' has no part '{}'. Every slot has .length; a sequence has .1, .2 and so on, "
                  "and .last; an event with a moment has .at, and with 'during' also .step.",
                  name.substr(0, dot), name.substr(dot + 1)));
}

/// Null if the operand is not one of a slot's values, but a count or a joined list.
const Slot* source_of_values(const Operand& operand, const Model& model) {
  const Slot& slot = model.slots[operand.slot];
  if (operand.part == Part::length || operand.part == Part::moment ||
      (operand.part == Part::whole && slot.most > 1)) {
    return nullptr;
  }
  return operand.part == Part::struck_step ? &model.slots[slot.sequence] : &slot;
}

bool has_numbers(const Slot& slot) {
  return std::ranges::all_of(
      slot.values, [](const Value& value) { return number_in(value.name()).has_value(); });
}

bool is_numeric(const Operand& operand, const Model& model) {
  const Slot* slot = source_of_values(operand, model);
  return slot != nullptr ? has_numbers(*slot) : operand.part != Part::whole;
}

void warn_if_unknown(const Token& literal, const Slot& slot, Draft& draft) {
  const auto number = has_numbers(slot) ? number_in(literal.text) : std::nullopt;
  std::vector<std::string> names;
  for (const Value& value : slot.values) {
    if ((number && number == number_in(value.name())) ||
        draft.model.folded(value.name()) == draft.model.folded(literal.text)) {
      return;
    }
    names.push_back(value.name());
  }
  if (!literal.text.empty()) { // Empty text stands for an absent event or step.
    draft.warn(literal.offset,
               fmt::format("'{}' is not a value of '{}'.{}", literal.text, slot.name,
                           number ? "" : suggestion(literal.text, names)));
  }
}

void add_literal(const Token& name, const Token& literal, Predicate& term, Draft& draft) {
  const bool is_equality = term.relation == Relation::equal || term.relation == Relation::unequal;
  const bool fits = term.is_numeric
                        ? number_in(literal.text) || (is_equality && literal.text.empty())
                        : is_equality || literal.kind == Token::Kind::string;
  if (!fits) {
    throw draft.source.error(literal.offset,
                             fmt::format("[{}] is {}, so it cannot be compared with {}.", name.text,
                                         term.is_numeric ? "a number" : "text", literal.spelling));
  }
  if (const Slot* slot = source_of_values(term.left, draft.model); slot != nullptr && is_equality) {
    warn_if_unknown(literal, *slot, draft);
  }
  term.literals.push_back(literal.text);
}

Predicate term_on_values(Predicate::Kind kind, const Token& name, const std::vector<Token>& values,
                         Draft& draft) {
  Predicate term{.kind = kind, .left = {draft.slot_named(trim(name.text), name.offset)}};
  const Slot& slot = draft.model.slots[term.left.slot];
  term.is_numeric = has_numbers(slot);
  for (const Token& value : values) {
    warn_if_unknown(value, slot, draft);
    term.literals.push_back(value.text);
  }
  return term;
}

} // namespace

Predicate comparison_of(const Token& name, Relation relation, const std::vector<Token>& others,
                        Draft& draft) {
  Predicate term{
      .kind = Predicate::Kind::comparison, .left = operand_of(name, draft), .relation = relation};
  term.is_numeric = relation != Relation::like && is_numeric(term.left, draft.model);
  for (const Token& other : others) {
    if (other.kind != Token::Kind::name) {
      add_literal(name, other, term, draft);
      continue;
    }
    term.right = operand_of(other, draft);
    if (relation != Relation::like && term.is_numeric != is_numeric(*term.right, draft.model)) {
      throw draft.source.error(
          other.offset,
          fmt::format("[{}] and [{}] cannot be compared: one is a number, and one is text.",
                      name.text, other.text));
    }
  }
  return term;
}

Predicate containment_of(const Token& name, const Token& value, Draft& draft) {
  return term_on_values(Predicate::Kind::contains, name, {value}, draft);
}

Predicate order_of(const Token& name, const Token& first, const Token& second, Draft& draft) {
  Predicate term = term_on_values(Predicate::Kind::comes_before, name, {first, second}, draft);
  if (!draft.model.slots[term.left.slot].is_sequence()) {
    throw draft.source.error(name.offset,
                             fmt::format("'{}' is not a sequence, so it has no order.", name.text));
  }
  return term;
}

} // namespace assay::scenario
