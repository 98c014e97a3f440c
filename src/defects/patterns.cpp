#include "defects/patterns.h"

#include "rewrite/planner.h"
#include "support/toml_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace assay {

namespace embedded {
std::string_view checks_patterns();
std::string_view flow_patterns();
std::string_view memory_patterns();
std::string_view numbers_patterns();
} // namespace embedded

namespace {

PatternRule read_rule(TomlTable& keys) {
  PatternRule rule{.place = keys.place(),
                   .match = keys.require("match", "an AST matcher, as clang-query takes them")};
  keys.read("same", rule.same);
  keys.read("copyable", rule.copyable);
  keys.read("replace", rule.replace);
  keys.read("tokens", rule.tokens);
  std::vector<std::string> operators;
  keys.read_choices("operator", operators, operator_names());
  rule.operator_name = operators.empty() ? "" : operators.front();
  keys.read("becomes", rule.becomes);
  keys.read("keeps_type", rule.keeps_type);
  keys.reject_other_keys();
  if (const bool edits = !rule.replace.empty() || !rule.tokens.empty();
      edits == !rule.operator_name.empty()) {
    throw keys.error("a rule needs either an edit ('replace' or 'tokens') or an 'operator'.");
  }
  return rule;
}

Pattern read_pattern(TomlTable& keys) {
  Pattern pattern{.id = keys.require("id", "a short name, such as \"min-for-max\""),
                  .simulates = keys.require("simulates", "a sentence that says what goes wrong")};
  keys.read("source", pattern.source);
  for (TomlTable& rule : keys.tables("rule")) {
    pattern.rules.push_back(read_rule(rule));
  }
  keys.reject_other_keys();
  if (pattern.rules.empty()) {
    throw keys.error(fmt::format("'{}' needs at least one [[pattern.rule]].", pattern.id));
  }
  return pattern;
}

} // namespace

const std::vector<Pattern>& built_in_patterns() {
  static const std::vector<Pattern> all = [] {
    std::vector<Pattern> patterns;
    for (const auto& [name, text] :
         {std::pair("catalog/checks.toml", embedded::checks_patterns()),
          std::pair("catalog/numbers.toml", embedded::numbers_patterns()),
          std::pair("catalog/memory.toml", embedded::memory_patterns()),
          std::pair("catalog/flow.toml", embedded::flow_patterns())}) {
      TomlTable file = TomlTable::parse(name, text);
      std::ranges::move(read_patterns(file, patterns), std::back_inserter(patterns));
    }
    return patterns;
  }();
  return all;
}

std::vector<Pattern> read_patterns(TomlTable& file, const std::vector<Pattern>& others) {
  std::map<std::string, std::string> definitions;
  file.read("define", definitions);
  for (const auto& [name, matcher] : definitions) {
    if (!std::ranges::all_of(name,
                             [](unsigned char letter) { return std::isalnum(letter) != 0; })) {
      throw file.error(
          fmt::format("Clang's matchers take only letters and digits in a name. Rename '{}'.",
                      name),
          "define");
    }
  }
  std::vector<Pattern> patterns;
  for (TomlTable& keys : file.tables("pattern")) {
    Pattern pattern = read_pattern(keys);
    if (std::ranges::count(others, pattern.id, &Pattern::id) +
            std::ranges::count(patterns, pattern.id, &Pattern::id) >
        0) {
      throw keys.error(fmt::format("there is already a pattern '{}'. Rename this one.", pattern.id),
                       "id");
    }
    pattern.definitions = definitions;
    patterns.push_back(std::move(pattern));
  }
  return patterns;
}

} // namespace assay
