#include "trace/normaliser.h"

#include "support/glob.h"
#include "support/mapped.h"
#include "support/text.h"

#include <algorithm>
#include <cmath>

namespace assay::trace {
namespace {

/// A date alone is not here: it is more often what a task is about than when it ran.
const std::vector<std::pair<Regex, std::string>>& default_masks() {
  const auto mask = [](const char* pattern, const char* stand_in) {
    return std::pair(Regex(pattern, Regex::Span::part, true), std::string(stand_in));
  };
  static const std::vector masks{
      mask(R"((?i)(?<![0-9a-f])[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?![0-9a-f]))", "<id>"),
      mask(R"((?i)\b0x[0-9a-f]{9,}\b|(?<![0-9a-z])(?=\d*[a-f])[0-9a-f]{16,}\b)", "<id>"),
      mask(R"((?<![\d:])(?:\d{4}-\d\d-\d\d[T ])?[0-2]?\d:[0-5]\d(?::[0-6]\d(?:[.,]\d+)?)?(?!\d))"
           R"((?:Z|[+-]\d\d:?\d\d|(?: |\xE2\x80\xAF)?[AaPp][Mm]\b)?)",
           "<time>"),
      mask(R"((?<![\w.])(?:1[5-9]|2[01])\d{8}(?:\d{3}){0,3}(?:\.\d+)?\b)", "<time>")};
  return masks;
}

bool is_ignored_by_default(const std::string& key) {
  static const std::set<std::string> keys{"timestamp", "requestid", "traceid", "spanid"};
  return keys.contains(replace_all(replace_all(to_lower(key), "_", ""), "-", ""));
}

/// Drops blank lines, trims the others, and turns each run of blanks into one space.
std::string evenly_spaced(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view whole : split_lines(text)) {
    std::string line(trim(whole));
    std::ranges::replace(line, '\t', ' ');
    const auto rest =
        std::ranges::unique(line, [](char a, char b) { return a == ' ' && b == ' '; });
    line.erase(rest.begin(), rest.end());
    if (!line.empty()) {
      lines.push_back(std::move(line));
    }
  }
  return join(lines, "\n");
}

bool keeps_nothing(const std::string& /*part*/) {
  return false;
}

} // namespace

Normaliser::Normaliser(const Settings& settings) : settings_(settings) {
  for (const std::string& pattern : settings.masks) {
    own_masks_.emplace_back(pattern, Regex::Span::part, true);
  }
}

std::string Normaliser::masked(std::string_view text, const Keeps& keeps) const {
  std::string result = evenly_spaced(text);
  for (const Regex& mask : own_masks_) {
    result = mask.replace(result, [](const std::string&) { return "<masked>"; });
  }
  if (settings_.masks_by_default) {
    for (const auto& mask : default_masks()) {
      result = mask.first.replace(
          result, [&](const std::string& part) { return keeps(part) ? part : mask.second; });
    }
  }
  return valid_utf8(result);
}

Json Normaliser::normalised(const Json& value, const Keeps& keeps) const {
  constexpr double largest_exact = 9e15;
  if (value.is_string()) {
    return masked(value.get_ref<const std::string&>(), keeps);
  }
  if (value.is_number()) {
    const double number = value;
    const bool is_whole = std::trunc(number) == number && std::abs(number) < largest_exact;
    const Json plain = is_whole ? Json(static_cast<std::int64_t>(number)) : value;
    const std::string text = masked(plain.dump(), keeps);
    return text == plain.dump() ? plain : Json(text);
  }
  if (value.is_array()) {
    return mapped(value, [&](const Json& item) { return normalised(item, keeps); });
  }
  if (!value.is_object()) {
    return value;
  }
  Json fields = Json::object();
  for (const auto& [key, field] : value.items()) {
    if (!any_name_matches(settings_.ignored, key) &&
        !(settings_.masks_by_default && is_ignored_by_default(key))) {
      fields[key] = normalised(field, keeps);
    }
  }
  return fields;
}

std::string Normaliser::written(const Json& value, const Keeps& keeps) const {
  // Arguments mostly come as JSON inside a string.
  const std::optional<Json> inner =
      value.is_string() ? try_parse_json(value.get_ref<const std::string&>()) : std::nullopt;
  const Json result = normalised(inner && inner->is_structured() ? *inner : value, keeps);
  return result.is_string() ? result.get<std::string>() : result.dump();
}

bool Normaliser::is_effect(const Step& step) const {
  return !settings_.effects.empty() && !step.has_failed && step.picture.empty() &&
         any_name_matches(settings_.effects, written(step.state, keeps_nothing));
}

std::string Normaliser::text_of(const Step& step) const {
  if (!is_effect(step)) {
    return written(step.state, keeps_nothing) + (step.has_failed ? " (failed)" : "");
  }
  const auto is_constant = [&](const std::string& part) {
    return settings_.constants.contains(part);
  };
  if (step.hides_arguments) {
    return written(step.state, is_constant) + " (its arguments were not recorded)";
  }
  const std::string arguments = written(step.arguments, is_constant);
  const bool has_none = arguments.empty() || arguments == "null" || arguments == "{}";
  return written(step.state, is_constant) + (has_none ? "" : " " + arguments);
}

std::set<std::string> Normaliser::volatile_parts_of(const Step& step) const {
  std::set<std::string> parts;
  const auto note = [&](const std::string& part) {
    parts.insert(part);
    return false;
  };
  if (is_effect(step)) {
    written(step.state, note);
    written(step.arguments, note);
  }
  return parts;
}

} // namespace assay::trace
