#include "witness/c_literals.h"

#include "support/text.h"
#include "witness/literals.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace assay::witness {
namespace {

std::string c_integer(const ValueType& type, Number number) {
  static const std::map<std::string, std::string> prefixes{
      {"int", "INT"},           {"long", "LONG"},           {"long long", "LLONG"},
      {"unsigned int", "UINT"}, {"unsigned long", "ULONG"}, {"unsigned long long", "ULLONG"}};
  const auto prefix = prefixes.find(type.spelling);
  if (prefix != prefixes.end() && (number == type.most || (number == type.least && number < 0))) {
    return prefix->second + (number < 0 ? "_MIN" : "_MAX");
  }
  return literal_of(type, Datum::whole(number));
}

/// C has no empty list, so that of no items has one that the test does not use.
std::string c_list(const ValueType& type, const Datum& value) {
  std::vector<std::string> items;
  for (const char byte : value.text) {
    items.push_back(fmt::format("0x{:02x}", static_cast<unsigned char>(byte)));
  }
  const bool has_fields = type.kind == Kind::aggregate;
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    items.push_back((has_fields ? fmt::format(".{} = ", type.names[i]) : "") +
                    c_literal_of(type.parts[has_fields ? i : 0], value.items[i]));
  }
  return fmt::format("{{{}}}", items.empty() ? "0" : join(items, ", "));
}

/// `declarator` is the name, with any bounds of the arrays around it.
std::string declared_as(const ValueType& type, const std::string& declarator) {
  const std::string bounds = type.length > 0 ? fmt::format("[{}]", type.length) : "[]";
  if (type.kind == Kind::sequence) {
    return declared_as(type.parts[0], declarator + bounds);
  }
  if (type.is_text() && (type.kind != Kind::c_string || type.length > 0)) {
    return (type.kind == Kind::bytes ? "unsigned char " : "char ") + declarator + bounds;
  }
  return c_spelling_of(type) + " " + declarator;
}

} // namespace

std::string c_spelling_of(const ValueType& type) {
  return type.kind == Kind::boolean ? "_Bool" : type.tag + type.spelling;
}

std::string c_literal_of(const ValueType& type, const Datum& value) {
  switch (type.kind) {
  case Kind::boolean:
    return value.number != 0 ? "1" : "0";
  case Kind::integer:
    return c_integer(type, value.number);
  case Kind::floating:
    if (std::isfinite(value.number)) {
      return literal_of(type, value);
    }
    return std::isnan(value.number) ? "NAN" : value.number < 0 ? "-INFINITY" : "INFINITY";
  case Kind::enumeration:
    return std::ranges::count(type.values, value.number) > 0
               ? literal_of(type, value)
               : std::to_string(static_cast<long long>(value.number));
  case Kind::string:
  case Kind::c_string:
    return value.form == Datum::Form::text ? string_literal(value.text) : "NULL";
  case Kind::character:
    return literal_of(type, value);
  default:
    return c_list(type, value);
  }
}

std::string c_declaration_of(const ValueType& type, const std::string& name, const Datum& value) {
  return declared_as(type, name) + " = " + c_literal_of(type, value);
}

} // namespace assay::witness
