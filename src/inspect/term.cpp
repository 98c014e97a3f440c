#include "inspect/term.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace assay::inspect {
namespace {

/// The evaluation of an operand that began at `from` or later is a part of its parent's.
bool are_alike(const Term& one, const Term& other, std::uint32_t one_from,
               std::uint32_t other_from) {
  if (&one == &other) {
    return true;
  }
  if (one.is_constant() && other.is_constant()) {
    return one.number == other.number;
  }
  if (one.kind == Term::Kind::unknown || one.kind != other.kind || one.name != other.name ||
      one.callee != other.callee || one.operands.size() != other.operands.size()) {
    return false;
  }
  const bool is_covered = one.began >= one_from && other.began >= other_from;
  const bool is_settled = one.origin == Origin::test || one.kind == Term::Kind::literal ||
                          one.ended == other.began || other.ended == one.began;
  if (!is_covered && !is_settled) {
    return false;
  }
  return std::ranges::equal(one.operands, other.operands, [&](const Value& a, const Value& b) {
    return are_alike(*a, *b, one.began, other.began);
  });
}

} // namespace

bool Term::is_operation(std::string_view symbol, std::size_t arity) const {
  return kind == Kind::operation && name == symbol && operands.size() == arity;
}

bool Term::is_comparison() const {
  return std::ranges::any_of(std::initializer_list{"==", "!=", "<", "<=", ">", ">="},
                             [&](const char* symbol) { return is_operation(symbol); });
}

bool Term::is_named(std::initializer_list<std::string_view> names) const {
  return (kind == Kind::call || kind == Kind::construction) && std::ranges::count(names, name) > 0;
}

Origin origin_of(const Values& values) {
  Origin origin = Origin::test;
  for (const Value& value : values) {
    origin = std::max(origin, value->origin);
  }
  return origin;
}

Value share(Term term) {
  return std::make_shared<const Term>(std::move(term));
}

Value constant(Number number) {
  return share({.kind = Term::Kind::literal, .number = number});
}

Value unknown(Origin origin, TypeFacts type) {
  return share({.origin = origin, .type = type});
}

std::optional<Number> fold(std::string_view symbol, const std::vector<Number>& operands) {
  static const std::map<std::string_view, std::function<Number(Number, Number)>> binary{
      {"==", std::equal_to()},    {"!=", std::not_equal_to()}, {"<", std::less()},
      {"<=", std::less_equal()},  {">", std::greater()},       {">=", std::greater_equal()},
      {"&&", std::logical_and()}, {"||", std::logical_or()},   {"+", std::plus()},
      {"-", std::minus()},        {"*", std::multiplies()},    {"/", std::divides()}};
  if (operands.size() == 1 && (symbol == "!" || symbol == "-")) {
    return symbol == "-" ? -operands[0] : static_cast<Number>(operands[0] == 0);
  }
  const auto apply = binary.find(symbol);
  if (operands.size() != 2 || apply == binary.end() || (symbol == "/" && operands[1] == 0)) {
    return std::nullopt;
  }
  return apply->second(operands[0], operands[1]);
}

Term operation_term(const std::string& symbol, Values operands, TypeFacts type) {
  Term term{Term::Kind::operation, symbol, std::move(operands)};
  term.origin = origin_of(term.operands);
  term.type = type;
  std::vector<Number> numbers;
  for (const Value& operand : term.operands) {
    if (operand->type.is_own && term.is_comparison()) {
      term.origin = std::max(term.origin, Origin::outside);
    }
    if (operand->number) {
      numbers.push_back(*operand->number);
    }
  }
  const auto folded = numbers.size() == term.operands.size() ? fold(symbol, numbers) : std::nullopt;
  if (folded && *folded >= type.least && *folded <= type.most) {
    term.number = type.shape == Shape::integer ? std::trunc(*folded) : *folded;
  }
  return term;
}

Value operation(const std::string& symbol, Values operands) {
  return share(operation_term(symbol, std::move(operands)));
}

bool are_same(const Value& one, const Value& other) {
  // Two objects that were made alike are how an equality operator is tested.
  const bool is_made_anew = one->type.is_own && (one->kind == Term::Kind::construction ||
                                                 one->kind == Term::Kind::aggregate);
  return one == other || (!is_made_anew && are_alike(*one, *other, UINT32_MAX, UINT32_MAX));
}

bool is_part_of(const Value& part, const Value& whole) {
  const bool is_same_variable =
      part->kind == Term::Kind::read && whole->kind == part->kind && whole->name == part->name;
  return is_same_variable || are_same(part, whole) ||
         std::ranges::any_of(whole->operands,
                             [&](const Value& operand) { return is_part_of(part, operand); });
}

} // namespace assay::inspect
