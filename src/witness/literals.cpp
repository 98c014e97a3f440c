#include "witness/literals.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace assay::witness {
namespace {

constexpr std::string_view escaped_bytes = "\n\t\r\\\"'";
constexpr std::string_view escape_letters = "ntr\\\"'";

/// In octal, since a hexadecimal escape would run on into the next character.
std::string escaped(char byte, char quote) {
  const auto code = static_cast<unsigned char>(byte);
  const std::size_t named = escaped_bytes.find(byte);
  if (named != std::string_view::npos && (byte == quote || (byte != '"' && byte != '\''))) {
    return {'\\', escape_letters[named]};
  }
  return code < ' ' || code > '~' ? fmt::format("\\{:03o}", code) : std::string(1, byte);
}

std::string limit_of(const ValueType& type, std::string_view which) {
  return fmt::format("std::numeric_limits<{}>::{}()", type.spelling, which);
}

std::string integer_literal(const ValueType& type, Number number, bool is_exact) {
  static const std::map<std::string, std::string> suffixes{
      {"int", ""},           {"long", "L"},           {"long long", "LL"},
      {"unsigned int", "U"}, {"unsigned long", "UL"}, {"unsigned long long", "ULL"}};
  const auto suffix = suffixes.find(type.spelling);
  if (suffix != suffixes.end() && (number == type.most || (number == type.least && number < 0))) {
    return limit_of(type, number < 0 ? "min" : "max");
  }
  const std::string digits =
      fmt::format("{}{}", number < 0 ? "-" : "", static_cast<std::uint64_t>(std::fabs(number)));
  if (suffix == suffixes.end()) {
    return is_exact ? fmt::format("static_cast<{}>({})", type.spelling, digits) : digits;
  }
  return digits + (is_exact ? suffix->second : type.least == 0 ? "U" : "");
}

std::string floating_literal(const ValueType& type, Number number) {
  if (!std::isfinite(number)) {
    return std::isnan(number) ? limit_of(type, "quiet_NaN")
                              : (number < 0 ? "-" : "") + limit_of(type, "infinity");
  }
  const bool is_single = type.spelling == "float";
  const std::string digits = is_single ? fmt::format("{}", static_cast<float>(number))
                                       : fmt::format("{}", static_cast<double>(number));
  return fmt::format("{}{}{}", digits, digits.find_first_of(".e") == std::string::npos ? ".0" : "",
                     is_single                   ? "F"
                     : type.spelling == "double" ? ""
                                                 : "L");
}

std::string enumerator_literal(const ValueType& type, Number number) {
  const auto known = std::ranges::find(type.values, number);
  return known != type.values.end()
             ? type.names[static_cast<std::size_t>(known - type.values.begin())]
             : fmt::format("static_cast<{}>({})", type.spelling, static_cast<long long>(number));
}

std::string text_literal(const ValueType& type, const Datum& value, bool is_exact) {
  if (value.form != Datum::Form::text) {
    return is_exact ? "static_cast<const char*>(nullptr)" : "nullptr";
  }
  const std::string quoted = string_literal(value.text);
  if (value.text.find('\0') != std::string::npos) {
    return fmt::format("{}({}, {})", type.spelling, quoted, value.text.size());
  }
  return is_exact && type.kind != Kind::c_string ? fmt::format("{}({})", type.spelling, quoted)
                                                 : quoted;
}

bool is_braced(const ValueType& type) {
  return type.kind == Kind::bytes || type.kind == Kind::sequence || type.kind == Kind::aggregate;
}

std::string braced(const ValueType& type, const Datum& value);

std::vector<std::string> items_of(const ValueType& type, const Datum& value) {
  std::vector<std::string> items;
  items.reserve(value.text.size() + value.items.size());
  for (const char byte : value.text) {
    items.push_back(std::isalnum(static_cast<unsigned char>(byte)) != 0
                        ? std::string{'\'', byte, '\''}
                        : fmt::format("0x{:02x}", static_cast<unsigned char>(byte)));
  }
  const bool is_field = type.kind == Kind::aggregate;
  const bool is_named = is_field && !type.spelling.starts_with("std::");
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    const ValueType& part = type.parts[is_field ? i : 0];
    // Within a `std::array`, bare braces would be taken for its own.
    const bool is_bare = is_braced(part) && !type.spelling.starts_with("std::array<");
    items.push_back((is_named ? fmt::format("/*{}=*/", type.names[i]) : "") +
                    (is_bare ? braced(part, value.items[i]) : literal_of(part, value.items[i])));
  }
  return items;
}

std::string braced(const ValueType& type, const Datum& value) {
  return fmt::format("{{{}}}", join(items_of(type, value), ", "));
}

} // namespace

std::string string_literal(std::string_view bytes) {
  std::string text = "\"";
  for (const char byte : bytes) {
    text += byte == '?' && text.back() == '?' ? "\\?" : escaped(byte, '"'); // No trigraph.
  }
  return text + "\"";
}

std::string literal_of(const ValueType& type, const Datum& value, bool is_exact) {
  if (is_braced(type)) {
    return (type.is_c_array() ? "" : type.spelling) + braced(type, value);
  }
  switch (type.kind) {
  case Kind::boolean:
    return value.number != 0 ? "true" : "false";
  case Kind::character:
    return fmt::format("'{}'", escaped(static_cast<char>(static_cast<int>(value.number)), '\''));
  case Kind::integer:
    return integer_literal(type, value.number, is_exact);
  case Kind::floating:
    return floating_literal(type, value.number);
  case Kind::enumeration:
    return enumerator_literal(type, value.number);
  case Kind::optional:
    if (value.items.empty()) {
      return is_exact ? type.spelling + "()" : "std::nullopt";
    }
    if (!is_exact && type.parts[0].is_number()) {
      return literal_of(type.parts[0], value.items[0]);
    }
    return fmt::format("{}({})", type.spelling, literal_of(type.parts[0], value.items[0]));
  default:
    return text_literal(type, value, is_exact);
  }
}

std::string declaration_of(const ValueType& type, const std::string& name, const Datum& value) {
  if (type.is_c_array()) {
    const std::size_t bounds = type.spelling.find('[');
    return fmt::format("{} {}{} = {}", trim(type.spelling.substr(0, bounds)), name,
                       type.spelling.substr(bounds), literal_of(type, value));
  }
  constexpr std::size_t longest_line = 90;
  std::string line =
      fmt::format("{} {}{}", type.spelling, name,
                  is_braced(type) ? braced(type, value) : " = " + literal_of(type, value));
  if (line.size() <= longest_line || !is_braced(type) || type.kind == Kind::bytes ||
      (type.kind == Kind::sequence && type.parts[0].is_number())) {
    return line;
  }
  return fmt::format("{} {}{{\n    {}}}", type.spelling, name,
                     join(items_of(type, value), ",\n    "));
}

std::optional<std::string> text_of_literal(std::string_view token) {
  if (const std::size_t open = token.find('(');
      token.starts_with("R\"") && open != std::string_view::npos && token.size() > 2 * open) {
    return std::string(token.substr(open + 1, token.size() - (2 * open) - 1));
  }
  if (token.size() < 2 || !token.starts_with('"') || !token.ends_with('"')) {
    return std::nullopt;
  }
  std::string text;
  for (std::size_t i = 1; i + 1 < token.size(); ++i) {
    const std::size_t named =
        token[i] == '\\' ? escape_letters.find(token[i + 1]) : std::string_view::npos;
    text += named != std::string_view::npos ? escaped_bytes[named] : token[i];
    i += named != std::string_view::npos ? 1 : 0;
  }
  return text;
}

} // namespace assay::witness
