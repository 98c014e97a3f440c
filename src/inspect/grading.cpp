#include "inspect/grading.h"

#include "inspect/tautology.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace assay::inspect {
namespace {

/// A tolerance above this share of the value hides a wrong rate or a wrong rounding.
constexpr Number widest_tight_share = 0.01L;
/// And one of this many times the value hides anything.
constexpr Number useless_share = 100;
/// For a value that is zero or not known, any tolerance up to this is tight.
constexpr Number surely_tight = 0.001L;

Graded vacuous(std::string reason) {
  return {Grade::vacuous, std::move(reason)};
}

Graded not_null(const Value& pointer) {
  return {Grade::vacuous, "it says only that a pointer is not null", pointer};
}

const Graded& stronger_of(const Graded& one, const Graded& other) {
  // An opaque assertion may be strong, so it outranks a vacuous one.
  static constexpr std::array order{Grade::strict,     Grade::contract, Grade::relational,
                                    Grade::structural, Grade::blurry,   Grade::weak,
                                    Grade::opaque,     Grade::vacuous};
  return std::ranges::find(order, other.grade) < std::ranges::find(order, one.grade) ? other : one;
}

bool is_size(const Value& value) {
  return value->is_named({"size", "length", "count", "strlen", "distance", "capacity", "ssize",
                          "Size", "Length", "Count"}) ||
         (value->kind == Term::Kind::call && value->name.ends_with("_size") &&
          value->operands.size() == 1);
}

/// The code under test is asked for a key, so null means "not there". A smart pointer's `get` has
/// no key.
bool is_lookup(const Value& value) {
  return value->is_named({"get", "Get", "lookup", "Lookup"}) &&
         value->type.shape == Shape::pointer && value->origin == Origin::computed &&
         !value->operands.empty() && value->operands.back()->origin != Origin::computed &&
         !value->operands.back()->type.is_own;
}

bool is_search(const Value& value) {
  return value->is_named({"find", "find_if", "rfind", "strstr", "strchr", "search", "count"}) ||
         is_lookup(value);
}

bool is_structural_predicate(const Value& value) {
  return value->is_named({"empty", "isEmpty", "is_empty", "IsEmpty", "contains", "Contains",
                          "has_value", "starts_with", "ends_with", "is_sorted", "regex_search"}) ||
         is_search(value) || value->is_operation("has", 1);
}

bool is_rounded(const Value& value) {
  if (value->origin == Origin::test) {
    return false;
  }
  if (value->is_operation("/") && value->operands[1]->is_constant()) {
    return value->type.shape == Shape::integer || is_rounded(value->operands[0]);
  }

  return value->is_operation("round", 1);
}

Graded grade_tolerance(Number share, std::string_view what) {
  const std::string size =
      fmt::format("{} is {:.3g}% of the value", what, static_cast<double>(100 * share));
  if (share >= useless_share) {
    return vacuous(fmt::format("{} is so wide that nearly any value passes", what));
  }
  // Allow a small margin, since 0.01 has no exact binary form.
  return share > widest_tight_share * 1.0001L ? Graded{Grade::blurry, size}
                                              : Graded{Grade::strict, "a tight tolerance"};
}

Graded grade_equality(const Value& one, const Value& other);

Graded grade_nearness(const Value& one, const Value& other, const Value& tolerance, bool is_share) {
  Graded equality = grade_equality(one, other);
  if (equality.grade == Grade::vacuous) {
    return equality;
  }
  if (!tolerance->number) {
    return {Grade::opaque, "its tolerance is not known before it runs"};
  }
  const Value& expected = one->origin < other->origin ? one : other;
  const Number width = std::abs(*tolerance->number);
  const Number scale = is_share ? 1 : std::abs(expected->number.value_or(0));
  if (!is_share && !expected->number && width > surely_tight * 1.0001L) {
    return {Grade::opaque, "the value that its tolerance applies to is not known before it runs"};
  }
  const Graded graded = grade_tolerance(width / (scale == 0 ? 1 : scale), "the tolerance");
  return graded.grade == Grade::strict && equality.grade != Grade::strict ? equality : graded;
}

struct Approximation {
  Value value;
  Value epsilon;
  Value margin;
};

/// Catch2's and doctest's `Approx(value).epsilon(share).margin(width)`.
std::optional<Approximation> approximation_in(const Value& value) {
  const Values& operands = value->operands;
  if (value->is_named({"Approx", "operator\"\"_a"}) && operands.size() == 1) {
    return Approximation{operands[0], constant(0)};
  }
  if (!value->is_named({"epsilon", "margin", "scale"}) || operands.size() != 2) {
    return std::nullopt;
  }
  std::optional<Approximation> inner = approximation_in(operands[0]);
  if (inner && value->name != "scale") {
    (value->name == "epsilon" ? inner->epsilon : inner->margin) = operands[1];
  }
  return inner;
}

/// It passes if either tolerance is met, so the weaker one counts.
Graded grade_approximation(const Value& actual, const Approximation& wanted) {
  const Graded relative = grade_nearness(actual, wanted.value, wanted.epsilon, true);
  const Graded absolute =
      wanted.margin ? grade_nearness(actual, wanted.value, wanted.margin, false) : relative;
  return &stronger_of(relative, absolute) == &relative ? absolute : relative;
}

bool is_ordering(const Value& value) {
  return value->is_named({"strcmp", "strncmp", "strcasecmp", "wcscmp", "memcmp"}) &&
         value->operands.size() >= 2;
}

/// Grades `condition == true` as the condition, and `strcmp(a, b) == 0` as `a == b`.
std::optional<Graded> grade_disguised(const Value& one, const Value& other, bool is_equal) {
  if (!other->is_constant()) {
    return std::nullopt;
  }
  if (one->type.shape == Shape::boolean) {
    return grade_condition(one, (other->number != 0) == is_equal);
  }
  if (is_ordering(one) && other->number == 0) {
    return grade_condition(operation("==", {one->operands[0], one->operands[1]}), is_equal);
  }
  return std::nullopt;
}

Graded grade_equality(const Value& one, const Value& other) {
  for (const auto& [actual, wanted] : {std::pair(one, other), std::pair(other, one)}) {
    if (const auto approximation = approximation_in(wanted)) {
      return grade_approximation(actual, *approximation);
    }
    if (const auto graded = grade_disguised(actual, wanted, true)) {
      return *graded;
    }
  }
  if (operation("==", {one, other})->origin == Origin::test) {
    return vacuous("its values never come from the code under test");
  }
  if (are_same(one, other)) {
    return vacuous(one == other || one->kind == Term::Kind::read || one->kind == Term::Kind::literal
                       ? "it compares a value with itself or its copy"
                       : "it compares the same computation twice");
  }
  if (is_rounded(one) || is_rounded(other)) {
    return {Grade::blurry, "the value is rounded before it is compared"};
  }
  if (is_size(one) || is_size(other) || one->is_named({"end", "cend"}) ||
      other->is_named({"end", "cend"}) || one->name == "npos" || other->name == "npos") {
    return {Grade::structural, "it checks a size or a membership"};
  }
  if (one->origin == Origin::computed && other->origin == Origin::computed) {
    return {Grade::relational, "both sides come from the code under test"};
  }
  return {Grade::strict, "equality with an independent value"};
}

/// Whether the test compares objects that it made itself, and so tests their class's operator.
bool tests_an_operator(const Value& one, const Value& other) {
  return (one->type.is_own || other->type.is_own) && origin_of({one, other}) != Origin::computed;
}

Graded grade_difference(const Value& one, const Value& other) {
  for (const auto& [actual, unwanted] : {std::pair(one, other), std::pair(other, one)}) {
    if (const auto graded = grade_disguised(actual, unwanted, false)) {
      return *graded;
    }
    if (is_search(actual)) {
      return {Grade::structural, "it checks a size or a membership"};
    }
    if (actual->type.shape == Shape::pointer && unwanted->is_constant()) {
      return not_null(actual);
    }
  }
  return tests_an_operator(one, other) ? Graded{Grade::strict, "an operator's answer"}
                                       : Graded{Grade::weak, "it rules out only one value"};
}

/// `low < high`, or `low <= high`.
Graded grade_order(const Value& low, const Value& high) {
  if (low->is_named({"abs", "fabs"}) && low->operands.size() == 1) {
    const Value& inner = low->operands[0];
    return inner->is_operation("-")
               ? grade_nearness(inner->operands[0], inner->operands[1], high, false)
               : grade_nearness(inner, constant(0), high, false);
  }
  if (tests_an_operator(low, high)) {
    return {Grade::strict, "an operator's answer"};
  }
  if (low->origin == Origin::computed && high->origin == Origin::computed) {
    return {Grade::relational, "both sides come from the code under test"};
  }
  return {Grade::weak, "a one-sided bound"};
}

/// The comparison that holds if this one comes out as `truth`.
std::string effective_symbol(const Term& comparison, bool truth) {
  static const std::map<std::string, std::string> opposites{
      {"==", "!="}, {"!=", "=="}, {"<", ">="}, {">=", "<"}, {">", "<="}, {"<=", ">"}};
  return truth ? comparison.name : opposites.at(comparison.name);
}

/// The lower and the higher side, for a comparison of order.
std::optional<std::pair<Value, Value>> sides_of(const Term& term, bool truth) {
  const char direction = term.is_comparison() ? effective_symbol(term, truth)[0] : ' ';
  if (direction != '<' && direction != '>') {
    return std::nullopt;
  }
  return direction == '<' ? std::pair(term.operands[0], term.operands[1])
                          : std::pair(term.operands[1], term.operands[0]);
}

/// For `low < x && x < high`, in either order.
std::optional<Graded> grade_range(const Value& one, const Value& other, bool truth) {
  for (const auto& [first, second] : {std::pair(one, other), std::pair(other, one)}) {
    const auto lower = sides_of(*first, truth);
    const auto upper = sides_of(*second, truth);
    if (lower && upper && lower->first->number && upper->second->number &&
        are_same(lower->second, upper->first)) {
      const Number radius = (*upper->second->number - *lower->first->number) / 2;
      const Number middle = std::abs(*lower->first->number + radius);
      return grade_tolerance(std::min(radius / (middle == 0 ? 1 : middle), useless_share - 1),
                             "the range on either side");
    }
  }
  return std::nullopt;
}

Graded grade_junction(const Term& junction, bool truth) {
  const Graded one = grade_condition(junction.operands[0], truth);
  const Graded other = grade_condition(junction.operands[1], truth);
  if (junction.is_operation(truth ? "&&" : "||")) { // Both must hold.
    return grade_range(junction.operands[0], junction.operands[1], truth)
        .value_or(stronger_of(one, other));
  }
  for (const Value& side : junction.operands) {
    if (side->is_constant()) { // This side fails, or the whole would be a tautology.
      return side == junction.operands[0] ? other : one;
    }
  }
  return {Grade::weak, "it accepts either of two outcomes"};
}

Graded grade_tautology(const Value& condition) {
  if (!condition->is_comparison()) {
    return vacuous("it holds whatever the values are");
  }
  const Value& one = condition->operands[0];
  const Value& other = condition->operands[1];
  if (are_same(one, other)) {
    return grade_equality(one, other);
  }
  const Value& variable = one->is_constant() ? other : one;
  return vacuous(variable->type.shape == Shape::integer && variable->type.least == 0
                     ? "it holds for every value of an unsigned type"
                     : "it holds whatever the values are");
}

Graded grade_comparison(const Term& comparison, bool truth) {
  if (const auto sides = sides_of(comparison, truth)) {
    return grade_order(sides->first, sides->second);
  }
  const Values& operands = comparison.operands;
  return effective_symbol(comparison, truth) == "==" ? grade_equality(operands[0], operands[1])
                                                     : grade_difference(operands[0], operands[1]);
}

Graded grade_answer(const Value& answer, bool truth) {
  if (is_ordering(answer)) {
    return grade_condition(operation("!=", {answer, constant(0)}), truth);
  }
  if (is_structural_predicate(answer) || is_size(answer)) {
    return {Grade::structural, "it checks a size or a membership"};
  }
  if (answer->type.shape == Shape::pointer && truth) {
    return not_null(answer);
  }
  return {Grade::strict, "a predicate's answer"};
}

} // namespace

Graded grade_condition(const Value& condition, bool truth) {
  const Values& operands = condition->operands;
  if (condition->is_operation("!", 1)) {
    return grade_condition(operands[0], !truth);
  }
  if (condition->origin == Origin::test) {
    const bool is_literal = condition->kind == Term::Kind::literal ||
                            (condition->is_constant() && !condition->is_comparison());
    return vacuous(is_literal ? "it asserts a constant"
                              : "its values never come from the code under test");
  }
  if (is_always(condition, truth)) {
    return grade_tautology(condition);
  }
  if (condition->is_comparison()) {
    return grade_comparison(*condition, truth);
  }
  if (condition->is_operation("&&") || condition->is_operation("||")) {
    return grade_junction(*condition, truth);
  }
  if (condition->is_operation("near", 3) || condition->is_operation("relatively near", 3)) {
    return truth ? grade_nearness(operands[0], operands[1], operands[2], condition->name != "near")
                 : Graded{Grade::weak, "it rules out only one value"};
  }
  if (condition->is_operation("unclear")) {
    return {Grade::opaque, operands[1]->name};
  }
  return grade_answer(condition, truth);
}

Value is_near(Value actual, Value expected, Value tolerance) {
  return operation("near", {std::move(actual), std::move(expected), std::move(tolerance)});
}

Value is_relatively_near(Value actual, Value expected, Value share) {
  return operation("relatively near", {std::move(actual), std::move(expected), std::move(share)});
}

Value has_structure(Value actual) {
  return operation("has", {std::move(actual)});
}

Value is_unclear(Value actual, const std::string& why) {
  return operation("unclear", {std::move(actual), share({.name = why, .origin = Origin::outside})});
}

} // namespace assay::inspect
