#include "witness/test_name.h"

#include "support/text.h"
#include "witness/test_writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay::witness {
namespace {

std::string word_for_number(const ValueType& type, Number number) {
  if (type.kind == Kind::boolean) {
    return number != 0 ? "True" : "False";
  }
  if (const auto known = std::ranges::find(type.values, number); known != type.values.end()) {
    const std::string& name = type.names[static_cast<std::size_t>(known - type.values.begin())];
    return in_camel_case(to_lower(name.substr(name.rfind(':') + 1)));
  }
  const std::string digits = fmt::format("{:.10g}", static_cast<double>(number));
  return in_camel_case(replace_all(replace_all(digits, "-", " minus "), ".", " point "));
}

/// Empty for what has no short name.
std::string word_for(const ValueType& type, const Datum& value) {
  constexpr std::size_t longest = 12;
  if (type.is_number()) {
    return word_for_number(type, value.number);
  }
  if (value.form == Datum::Form::text) {
    const std::string word = in_camel_case(value.text.substr(0, longest));
    return value.text.empty() ? "EmptyText" : word.empty() ? "Symbols" : word;
  }
  if (type.kind == Kind::object) {
    return value.number == 0 ? "Null" : "";
  }
  if (type.kind == Kind::sequence) {
    return in_camel_case(count_of(value.items.size(), "item"));
  }
  if (type.kind == Kind::optional || type.kind == Kind::c_string) {
    return value.items.empty() || type.parts.empty() ? "Null"
                                                     : word_for(type.parts[0], value.items[0]);
  }
  return "";
}

std::size_t first_telling_step(const Case& one) {
  std::size_t first = one.script.size() - 1;
  for (const auto& [target, outcome] : one.mutants) {
    const auto same =
        std::ranges::mismatch(one.original.results, outcome.results,
                              [](const Datum& a, const Datum& b) { return !differ(a, b); });
    first = std::min(first, static_cast<std::size_t>(same.in1 - one.original.results.begin()));
  }
  return first;
}

} // namespace

std::string behaviour_in(const Case& one, const Api& api, const std::string& function) {
  constexpr std::size_t most_arguments = 3;
  const std::size_t position = first_telling_step(one);
  const Step& step = one.script[position];
  const Callable& callable = api.callables[step.callable];
  std::string outcome = "Throws";
  if (position < one.original.results.size()) {
    const std::vector<Datum>& values = one.original.results[position].items;
    const bool has_result = callable.result.type.kind != Kind::nothing && !values.empty() &&
                            (!callable.may_give_memory || values[0].items.empty());
    const std::string result = has_result ? word_for(callable.result.type, values[0]) : "";
    outcome = result.empty() ? "Works" : "Gives" + result;
  }
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < step.arguments.size() && arguments.size() < most_arguments; ++i) {
    if (std::string word = word_for(callable.parameters[i].type, step.arguments[i]);
        !word.empty()) {
      arguments.push_back(std::move(word));
    }
  }
  const std::string subject =
      callable.function == function
          ? ""
          : in_camel_case(callable.name.substr(callable.name.rfind(':') + 1));
  return subject + outcome + (arguments.empty() ? "" : "For" + join(arguments, "And"));
}

} // namespace assay::witness
