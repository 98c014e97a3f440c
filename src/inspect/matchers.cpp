#include "inspect/matchers.h"

#include "inspect/grading.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace assay::inspect {
namespace {

Value joined(const std::string& symbol, const Value& actual, const Values& matchers) {
  Value whole = condition_of_matcher(actual, matchers[0]);
  for (std::size_t i = 1; i < matchers.size(); ++i) {
    whole = operation(symbol, {whole, condition_of_matcher(actual, matchers[i])});
  }
  return whole;
}

std::optional<Value> without_operands(const Value& actual, const Value& matcher) {
  if (matches_anything(matcher)) {
    return operation("==", {actual, actual});
  }
  if (matcher->is_named({"IsNull", "NotNull"})) {
    return operation(matcher->name == "IsNull" ? "==" : "!=", {actual, constant(0)});
  }
  if (matcher->is_named({"IsTrue", "IsNan", "IsNaN"})) {
    return actual;
  }
  if (matcher->is_named({"IsFalse"})) {
    return operation("!", {actual});
  }
  if (matcher->is_named({"SizeIs", "IsEmpty", "Contains", "HasSubstr", "StartsWith", "EndsWith",
                         "ContainsRegex", "MatchesRegex", "Matches", "IsSubsetOf", "IsSupersetOf",
                         "ContainsSubstring", "VectorContains", "BeginEndDistanceIs",
                         "AnyMatch"}) ||
      (matcher->is_named({"ElementsAre"}) && matcher->operands.empty())) {
    return has_structure(actual);
  }
  return std::nullopt;
}

std::optional<Value> as_comparison(const Value& actual, const Value& matcher) {
  static const std::map<std::string, std::string> symbols{{"Eq", "=="},
                                                          {"StrEq", "=="},
                                                          {"StrCaseEq", "=="},
                                                          {"TypedEq", "=="},
                                                          {"DoubleEq", "=="},
                                                          {"FloatEq", "=="},
                                                          {"ContainerEq", "=="},
                                                          {"ElementsAreArray", "=="},
                                                          {"UnorderedElementsAreArray", "=="},
                                                          {"Equals", "=="},
                                                          {"RangeEquals", "=="},
                                                          {"UnorderedEquals", "=="},
                                                          {"WithinULP", "=="},
                                                          {"Ref", "=="},
                                                          {"UnorderedRangeEquals", "=="},
                                                          {"Approx", "=="},
                                                          {"NanSensitiveDoubleEq", "=="},
                                                          {"NanSensitiveFloatEq", "=="},
                                                          {"Ne", "!="},
                                                          {"StrNe", "!="},
                                                          {"StrCaseNe", "!="},
                                                          {"Lt", "<"},
                                                          {"Le", "<="},
                                                          {"Gt", ">"},
                                                          {"Ge", ">="}};
  const Values& operands = matcher->operands;
  if (const auto symbol = symbols.find(matcher->name); symbol != symbols.end()) {
    return operation(symbol->second, {actual, operands[0]});
  }
  if (matcher->is_named({"WithinRel"})) {
    return is_relatively_near(actual, operands[0], operands.size() > 1 ? operands[1] : constant(0));
  }
  if (matcher->is_named({"DoubleNear", "FloatNear", "NanSensitiveDoubleNear", "WithinAbs"}) &&
      operands.size() == 2) {
    return is_near(actual, operands[0], operands[1]);
  }
  return std::nullopt;
}

std::optional<Value> as_composition(const Value& actual, const Value& matcher) {
  const Values& operands = matcher->operands;
  if (matcher->is_named({"Not"}) || matcher->is_operation("!", 1)) {
    return operation("!", {condition_of_matcher(actual, operands[0])});
  }
  if (matcher->is_named({"AllOf"}) || matcher->is_operation("&&")) {
    return joined("&&", actual, operands);
  }
  if (matcher->is_named({"AnyOf"}) || matcher->is_operation("||")) {
    return joined("||", actual, operands);
  }
  // These matchers look at a part of the value. Only the origin of that part is known.
  const auto on_a_part = [&](const Value& inner) {
    return condition_of_matcher(unknown(actual->origin), inner);
  };
  if (matcher->is_named({"Pointee", "Optional", "Field", "Property", "Each", "Key", "ResultOf",
                         "VariantWith", "WhenSorted", "AllMatch"})) {
    return on_a_part(operands.back());
  }
  if (!matcher->is_named({"ElementsAre", "UnorderedElementsAre", "Pair", "FieldsAre"})) {
    return std::nullopt;
  }
  const auto telling = std::ranges::find_if_not(operands, matches_anything);
  return telling == operands.end() ? has_structure(actual) : on_a_part(*telling);
}

} // namespace

bool matches_anything(const Value& matcher) {
  return matcher->name == "_" || matcher->is_named({"A", "An"});
}

Value condition_of_matcher(const Value& actual, const Value& matcher) {
  if (!matcher->type.is_matcher) {
    return operation("==", {actual, matcher});
  }
  std::optional<Value> condition = without_operands(actual, matcher);
  if (!condition && !matcher->operands.empty()) {
    condition = as_comparison(actual, matcher);
  }
  if (!condition && !matcher->operands.empty()) {
    condition = as_composition(actual, matcher);
  }
  const bool has_name =
      matcher->kind == Term::Kind::call || matcher->kind == Term::Kind::construction;
  return condition.value_or(
      is_unclear(actual, fmt::format("what {} accepts is not known",
                                     has_name ? "the matcher " + matcher->name : "its matcher")));
}

} // namespace assay::inspect
