#include "witness/api.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay::witness {

bool ValueType::is_comparable() const {
  if (kind == Kind::floating || kind == Kind::c_string || is_c_array() ||
      (kind == Kind::aggregate && !spelling.starts_with("std::pair<"))) {
    return false;
  }
  return std::ranges::all_of(parts, &ValueType::is_comparable);
}

std::string Callable::signature() const {
  std::string text = fmt::format("{}(", name);
  for (const Parameter& parameter : parameters) {
    text += fmt::format("{}/{}{};", parameter.type.spelling, static_cast<int>(parameter.passing),
                        parameter.is_mutable ? "m" : "");
  }
  return text + ")";
}

std::string Callable::call_with(const std::vector<std::string>& arguments, bool is_pointer) const {
  if (form == Form::function || form == Form::constructor) {
    return fmt::format("{}({})", name, join(arguments, ", "));
  }
  const std::string rest = join({arguments.begin() + 1, arguments.end()}, ", ");
  if (form != Form::operator_symbol) {
    return fmt::format("{}{}{}{}", arguments[0], is_pointer ? "->" : ".", name,
                       form == Form::field ? "" : "(" + rest + ")");
  }
  const std::string first = is_pointer ? fmt::format("(*{})", arguments[0]) : arguments[0];
  if (name == "()" || name == "[]") {
    return fmt::format("{}{}{}{}", first, name[0], rest, name[1]);
  }
  return rest.empty() ? fmt::format("({}{})", name, first)
                      : fmt::format("({} {} {})", first, name, rest);
}

} // namespace assay::witness
