#include "project/config.h"

#include "support/toml_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace assay {
namespace {

using Words = std::vector<std::string>;

void read_table(TomlTable& outer, const std::string& key,
                const std::function<void(TomlTable&)>& read_keys) {
  if (std::optional<TomlTable> inner = outer.table(key)) {
    read_keys(*inner);
    inner->reject_other_keys();
  }
}

std::vector<SuiteConfig> read_suites(TomlTable& top) {
  std::vector<SuiteConfig> suites;
  for (TomlTable& keys : top.tables("suite")) {
    SuiteConfig suite{.name = fmt::format("suite {}", suites.size() + 1)};
    keys.read("name", suite.name);
    keys.read("command", suite.command);
    keys.read("filter", suite.filters);
    keys.read("results", suite.results);
    keys.reject_other_keys();
    if (std::ranges::find(suites, suite.name, &SuiteConfig::name) != suites.end()) {
      throw keys.error(fmt::format("two suites are named '{}'. Rename one.", suite.name));
    }
    if (!suite.results.empty() && suite.command.empty()) {
      throw keys.error("'results' needs a 'command' that writes them.");
    }
    suites.push_back(std::move(suite));
  }
  return suites;
}

void read_mutate(TomlTable& keys, Config& config, const Words& operators) {
  keys.read_choices("operators", config.mutation.operators, operators);
  keys.read("skip_patterns", config.skip_patterns);
  keys.read("prove", config.prove);
  const Words scopes{"none", "sources", "all"};
  Words scope;
  keys.read_choices("constants", scope, scopes);
  if (!scope.empty()) {
    config.mutation.constants =
        static_cast<ConstantScope>(std::ranges::find(scopes, scope.back()) - scopes.begin());
  }
}

} // namespace

Config parse_config(std::string_view bytes, const Words& operators) {
  TomlTable top = TomlTable::parse(config_file_name, bytes);
  Config config;
  top.read("sources", config.sources);
  top.read("exclude", config.exclude);
  top.read("allow_skipped", config.allow_skipped);
  top.read("quarantine", config.quarantine);
  read_table(top, "build", [&](TomlTable& keys) {
    keys.read("cmake_args", config.cmake_args);
    keys.read("preset", config.preset);
    keys.read("meson_args", config.meson_args);
    keys.read("command", config.build_command);
  });
  read_table(top, "mutate", [&](TomlTable& keys) { read_mutate(keys, config, operators); });
  read_table(top, "filter", [&](TomlTable& keys) {
    keys.read("logging", config.mutation.logging);
    keys.read("assertions", config.mutation.assertions);
    keys.read("capacity_hints", config.mutation.capacity_hints);
    keys.read("keep", config.mutation.keep);
  });
  read_table(top, "limits", [&](TomlTable& keys) {
    keys.read("memory_mb", config.limits.memory_mb);
    keys.read("output_mb", config.limits.output_mb);
    keys.read("disk_mb", config.limits.disk_mb);
    keys.read("processes", config.limits.processes);
    keys.read("baseline_seconds", config.limits.baseline_seconds);
    keys.read("sandbox", config.limits.sandbox);
  });
  config.suites = read_suites(top);
  top.reject_other_keys();
  return config;
}

} // namespace assay
