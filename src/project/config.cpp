#include "project/config.h"

#include "support/error.h"
#include "support/text.h"

#include <toml++/toml.h>

#include <algorithm>

namespace assay {
namespace {

using Words = std::vector<std::string>;

Error error_at(const toml::source_region& where, const std::string& message) {
  return bad_input("{}:{}:{}: {}", config_file_name, where.begin.line, where.begin.column, message);
}

/// Reads one table, and afterwards knows which of its keys nobody asked for.
class TableReader {
public:
  TableReader(const toml::table& table, std::string title)
      : table_(table), title_(std::move(title)) {}

  const toml::node* take(const std::string& key) {
    known_.push_back(key);
    return table_.get(key);
  }

  void read(const std::string& key, std::string& value) {
    if (const toml::node* node = take(key)) {
      value = text_of(*node, fmt::format("'{}' must be a string in quotes, and not empty.", key));
    }
  }

  /// One string stands for a list of one.
  void read(const std::string& key, Words& values) {
    const std::string complaint =
        fmt::format(R"('{0}' must be a list of strings, as in {0} = ["a", "b"].)", key);
    const toml::node* node = take(key);
    if (const toml::array* list = node != nullptr ? node->as_array() : nullptr) {
      for (const toml::node& item : *list) {
        values.push_back(text_of(item, complaint));
      }
    } else if (node != nullptr) {
      values.push_back(text_of(*node, complaint));
    }
  }

  void read(const std::string& key, std::uint64_t& value) {
    constexpr std::int64_t largest = 1'000'000'000;
    if (const toml::node* node = take(key)) {
      const std::int64_t number = node->value_exact<std::int64_t>().value_or(0);
      if (number < 1 || number > largest) {
        throw error_at(node->source(), fmt::format("'{}' must be a whole number from 1 to {}.", key,
                                                   with_commas(largest)));
      }
      value = static_cast<std::uint64_t>(number);
    }
  }

  void read(const std::string& key, bool& value) {
    if (const toml::node* node = take(key)) {
      if (!node->is_boolean()) {
        throw error_at(node->source(), fmt::format("'{}' must be true or false.", key));
      }
      value = node->value_or(false);
    }
  }

  void read_choices(const std::string& key, Words& values, const Words& choices) {
    read(key, values);
    for (const std::string& value : values) {
      if (std::ranges::find(choices, value) == choices.end()) {
        throw error_at(table_.get(key)->source(),
                       fmt::format("'{}' cannot be '{}'.{}\nChoose from: {}.", key, value,
                                   suggestion(value, choices), join(choices, ", ")));
      }
    }
  }

  template <typename Read>
  void read_table(const std::string& key, Read read_keys) {
    if (const toml::node* node = take(key)) {
      if (!node->is_table()) {
        throw error_at(node->source(), fmt::format("'{0}' must be a table: write [{0}].", key));
      }
      TableReader inner(*node->as_table(), " in [" + key + "]");
      read_keys(inner);
      inner.reject_other_keys();
    }
  }

  void reject_other_keys() const {
    for (const auto& [key, value] : table_) {
      if (std::ranges::find(known_, key.str()) == known_.end()) {
        throw error_at(key.source(),
                       fmt::format("there is no key '{}'{}.{}\nThe keys here are: {}.", key.str(),
                                   title_, suggestion(key.str(), known_), join(known_, ", ")));
      }
    }
  }

private:
  static std::string text_of(const toml::node& node, const std::string& complaint) {
    std::string text = node.value_exact<std::string>().value_or("");
    if (trim(text).empty()) {
      throw error_at(node.source(), complaint);
    }
    return text;
  }

  const toml::table& table_;
  std::string title_;
  Words known_;
};

std::vector<SuiteConfig> read_suites(const toml::node& node) {
  if (!node.is_array_of_tables()) {
    throw error_at(node.source(), "each suite must begin with [[suite]], in double brackets.");
  }
  std::vector<SuiteConfig> suites;
  for (const toml::node& entry : *node.as_array()) {
    TableReader keys(*entry.as_table(), " in [[suite]]");
    SuiteConfig suite{.name = fmt::format("suite {}", suites.size() + 1)};
    keys.read("name", suite.name);
    keys.read("command", suite.command);
    keys.read("filter", suite.filters);
    keys.read("results", suite.results);
    keys.reject_other_keys();
    if (std::ranges::find(suites, suite.name, &SuiteConfig::name) != suites.end()) {
      throw error_at(entry.source(),
                     fmt::format("two suites are named '{}'. Rename one.", suite.name));
    }
    if (!suite.results.empty() && suite.command.empty()) {
      throw error_at(entry.source(), "'results' needs a 'command' that writes them.");
    }
    suites.push_back(std::move(suite));
  }
  return suites;
}

void read_mutate(TableReader& keys, MutationSettings& settings, const Words& operators) {
  keys.read_choices("operators", settings.operators, operators);
  const Words scopes{"none", "sources", "all"};
  Words scope;
  keys.read_choices("constants", scope, scopes);
  if (!scope.empty()) {
    settings.constants =
        static_cast<ConstantScope>(std::ranges::find(scopes, scope.back()) - scopes.begin());
  }
}

toml::table parse_toml(std::string_view bytes) {
  try {
    return toml::parse(decode_text(bytes));
  } catch (const toml::parse_error& error) {
    throw error_at(error.source(), fmt::format("{}\nThe file must be TOML; correct that line.",
                                               error.description()));
  }
}

} // namespace

Config parse_config(std::string_view bytes, const Words& operators) {
  const toml::table document = parse_toml(bytes);
  Config config;
  TableReader top(document, "");
  top.read("sources", config.sources);
  top.read("exclude", config.exclude);
  top.read("allow_skipped", config.allow_skipped);
  top.read("quarantine", config.quarantine);
  top.read_table("build", [&](TableReader& keys) {
    keys.read("cmake_args", config.cmake_args);
    keys.read("preset", config.preset);
    keys.read("meson_args", config.meson_args);
    keys.read("command", config.build_command);
  });
  top.read_table("mutate",
                 [&](TableReader& keys) { read_mutate(keys, config.mutation, operators); });
  top.read_table("filter", [&](TableReader& keys) {
    keys.read("logging", config.mutation.logging);
    keys.read("assertions", config.mutation.assertions);
    keys.read("capacity_hints", config.mutation.capacity_hints);
    keys.read("keep", config.mutation.keep);
  });
  top.read_table("limits", [&](TableReader& keys) {
    keys.read("memory_mb", config.limits.memory_mb);
    keys.read("output_mb", config.limits.output_mb);
    keys.read("disk_mb", config.limits.disk_mb);
    keys.read("processes", config.limits.processes);
    keys.read("baseline_seconds", config.limits.baseline_seconds);
    keys.read("sandbox", config.limits.sandbox);
  });
  if (const toml::node* suites = top.take("suite")) {
    config.suites = read_suites(*suites);
  }
  top.reject_other_keys();
  return config;
}

} // namespace assay
