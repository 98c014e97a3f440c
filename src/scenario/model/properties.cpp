#include "scenario/model/properties.h"

#include "support/text.h"

#include <algorithm>

namespace assay::scenario {
namespace {

constexpr const char* strength_key = "cf.coverage.strength";
constexpr const char* budget_key = "cf.coverage.budget";
constexpr const char* promotion_key = "cf.plan.autoPromoteSingleVerb";

struct Property {
  std::string key;
  std::string value;
  std::size_t offset = 0;
};

/// A key ends at '=', ':' or a blank, and a line that ends in a backslash goes on in the next.
std::vector<Property> properties_in(const NamedText& source) {
  std::vector<Property> properties;
  bool goes_on = false;
  for (const std::string_view whole : split_lines(source.text)) {
    std::string_view line = trim(whole);
    if (!goes_on && (line.empty() || line.starts_with('#') || line.starts_with('!'))) {
      continue;
    }
    if (!goes_on) {
      properties.push_back({.offset = source.offset_of(line)});
    }
    goes_on = (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
    properties.back().key += line.substr(0, line.size() - (goes_on ? 1 : 0));
  }
  for (Property& property : properties) {
    const std::size_t end = std::min(property.key.find_first_of("=: \t"), property.key.size());
    const std::string_view rest = trim(std::string_view(property.key).substr(end));
    property.value = trim(rest.substr(rest.starts_with('=') || rest.starts_with(':') ? 1 : 0));
    property.key.resize(end);
  }
  return properties;
}

std::uint64_t number_of(const Property& property, const NamedText& source) {
  const long long number = parse_integer(property.value).value_or(-1);
  if (number < 0) {
    throw source.error(property.offset, fmt::format("{} must be a whole number, not '{}'.",
                                                    property.key, in_brief(property.value, 60)));
  }
  return static_cast<std::uint64_t>(number);
}

} // namespace

void read_properties(const NamedText& source, ScenarioSettings& settings,
                     std::vector<std::string>& warnings) {
  ScenarioSettings read;
  for (const Property& property : properties_in(source)) {
    const std::string hint = suggestion(property.key, {strength_key, budget_key, promotion_key});
    if (property.key == strength_key || property.key == budget_key) {
      (property.key == strength_key ? read.strength : read.budget) = number_of(property, source);
    } else if (property.key == promotion_key) {
      if (to_lower(property.value) != "true" && to_lower(property.value) != "false") {
        throw source.error(property.offset,
                           fmt::format("{} must be true or false.", promotion_key));
      }
    } else if (!hint.empty()) {
      throw source.error(property.offset,
                         fmt::format("there is no key '{}'.{}", property.key, hint));
    } else {
      warnings.push_back(fmt::format("{}: assay does not know the key '{}', and ignores it.",
                                     source.place(property.offset), in_brief(property.key, 60)));
    }
  }
  settings.strength = settings.strength ? settings.strength : read.strength;
  settings.budget = settings.budget ? settings.budget : read.budget;
}

} // namespace assay::scenario
