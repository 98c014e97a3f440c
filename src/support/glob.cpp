#include "support/glob.h"

#include "support/text.h"

#include <fnmatch.h>

#include <algorithm>
#include <span>

namespace assay {
namespace {

using Parts = std::span<const std::string>;

std::vector<std::string> parts_of(std::string_view path) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(path, '/')) {
    if (part.starts_with("**") && part.size() > 2) { // `**.c` is a common way to write `**/*.c`.
      parts.emplace_back("**");
      parts.emplace_back(part.substr(1));
    } else if (!part.empty() && part != "." &&
               (part != "**" || parts.empty() || parts.back() != part)) {
      parts.emplace_back(part);
    }
  }
  return parts;
}

bool parts_match(Parts pattern, Parts path) {
  if (pattern.empty()) {
    return true;
  }
  if (path.empty()) {
    return false;
  }
  if (pattern[0] == "**") {
    return parts_match(pattern.subspan(1), path) || parts_match(pattern, path.subspan(1));
  }
  const bool same = pattern[0] == path[0] || fnmatch(pattern[0].c_str(), path[0].c_str(), 0) == 0;
  return same && parts_match(pattern.subspan(1), path.subspan(1));
}

} // namespace

bool name_matches(std::string_view pattern, std::string_view name) {
  const std::string escaped = replace_all(replace_all(pattern, "\\", "\\\\"), "[", "\\[");
  return fnmatch(escaped.c_str(), std::string(name).c_str(), 0) == 0;
}

bool any_name_matches(const std::vector<std::string>& patterns, std::string_view name) {
  return std::ranges::any_of(
      patterns, [&](const std::string& pattern) { return name_matches(pattern, name); });
}

bool path_matches(std::string_view pattern, std::string_view path) {
  return parts_match(parts_of(pattern), parts_of(path));
}

std::string literal_prefix(std::string_view pattern) {
  std::vector<std::string> parts = parts_of(pattern);
  const auto is_wild = [](const std::string& part) {
    return part.find_first_of("*?[") != std::string::npos;
  };
  parts.erase(std::ranges::find_if(parts, is_wild), parts.end());
  return join(parts, "/");
}

} // namespace assay
