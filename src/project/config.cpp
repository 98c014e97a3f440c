#include "project/config.h"

#include "support/text.h"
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

FuzzSettings read_campaign(TomlTable& keys) {
  FuzzSettings campaign{.name = keys.require("name", "what the campaign is called")};
  keys.read("command", campaign.command);
  keys.read("libfuzzer", campaign.libfuzzer);
  Words way;
  keys.read_choices("input", way, {"stdin", "argument", "file"});
  campaign.input = way.empty() ? "" : way.back();
  keys.read("alphabet", campaign.alphabet);
  keys.read("bytes", campaign.bytes);
  keys.read_count("min_length", campaign.min_length);
  campaign.max_length = std::max(campaign.max_length, campaign.min_length);
  keys.read_count("max_length", campaign.max_length);
  keys.read_texts("cases", campaign.cases);
  keys.read("dictionary", campaign.dictionary);
  keys.read("corpus", campaign.corpus);
  keys.read_count("seed", campaign.seed);
  keys.read("runs", campaign.runs);
  keys.read("reject_exit", campaign.reject_exits);
  keys.read("reject_output", campaign.reject_output);
  keys.read("valid", campaign.valid);
  keys.read("oracle", campaign.oracle);
  keys.read("timeout", campaign.timeout);
  keys.read("ledger", campaign.ledger);
  keys.reject_other_keys();
  if (trim(campaign.command).empty() == campaign.libfuzzer.empty()) {
    throw keys.error("a [[fuzz]] needs one target: 'command' or 'libfuzzer'.");
  }
  if (campaign.min_length > campaign.max_length) {
    throw keys.error("'min_length' is above 'max_length'.", "min_length");
  }
  return campaign;
}

std::vector<FuzzSettings> read_campaigns(TomlTable& top) {
  std::vector<FuzzSettings> campaigns;
  for (TomlTable& keys : top.tables("fuzz")) {
    const FuzzSettings campaign = read_campaign(keys);
    if (campaign.name == "replay" ||
        std::ranges::count(campaigns, campaign.name, &FuzzSettings::name) > 0) {
      throw keys.error(fmt::format("the name '{}' is taken. Rename this campaign.", campaign.name),
                       "name");
    }
    campaigns.push_back(campaign);
  }
  return campaigns;
}

void check_fuzz_suite(const SuiteConfig& suite, const TomlTable& keys,
                      const std::vector<FuzzSettings>& campaigns) {
  const auto campaign = std::ranges::find(campaigns, suite.fuzz, &FuzzSettings::name);
  if (campaign == campaigns.end()) {
    throw keys.error(fmt::format("no [[fuzz]] is named '{}'.", suite.fuzz), "fuzz");
  }
  if (!suite.command.empty() || !suite.filters.empty()) {
    throw keys.error("a suite that is a campaign takes no 'command' and no 'filter'.", "fuzz");
  }
  if (!campaign->libfuzzer.empty()) {
    throw keys.error(
        "a suite must run what the project's build makes. Let the build link the target with "
        "-fsanitize=fuzzer, and give that program as the campaign's 'command'.",
        "fuzz");
  }
}

void read_scenario(TomlTable& keys, SuiteConfig& suite) {
  ScenarioSettings& scenario = suite.scenario;
  const auto read_if_given = [&](const char* key, std::optional<std::uint64_t>& value) {
    std::uint64_t given = UINT64_MAX;
    keys.read_count(key, given);
    value = given != UINT64_MAX ? std::optional(given) : std::nullopt;
  };
  keys.read("scenario", scenario.model);
  read_if_given("strength", scenario.strength);
  read_if_given("sequence_strength", scenario.sequence_strength);
  read_if_given("budget", scenario.budget);
  keys.read_count("seed", scenario.seed);
  keys.read("seed_rows", scenario.seed_rows);
  keys.read("properties", scenario.config);
}

void check_scenario_suite(const SuiteConfig& suite, const TomlTable& keys) {
  if (suite.scenario.model.empty()) {
    throw keys.error("this suite chooses cases, but has no 'scenario' to take them from.");
  }
  if (suite.command.empty() || !suite.results.empty()) {
    throw keys.error("a scenario needs a 'command', its adapter, and takes no 'results'.",
                     "scenario");
  }
}

void check_trace_suite(const SuiteConfig& suite, const TomlTable& keys) {
  constexpr std::uint64_t most_runs = 100;
  if (suite.runs > (suite.trace_model.empty() ? 1 : most_runs)) {
    throw keys.error("'runs' needs a 'trace_model', and is at most 100.", "runs");
  }
  if (!suite.trace_model.empty() &&
      (suite.command.empty() || !suite.scenario.model.empty() || suite.results == "none")) {
    throw keys.error("a trace model needs a 'command' that prints a trace, or writes one to the "
                     "file that 'results' names. It takes no 'scenario'.",
                     "trace_model");
  }
}

std::vector<SuiteConfig> read_suites(TomlTable& top, const std::vector<FuzzSettings>& campaigns) {
  std::vector<SuiteConfig> suites;
  for (TomlTable& keys : top.tables("suite")) {
    SuiteConfig suite{.name = fmt::format("suite {}", suites.size() + 1)};
    keys.read("name", suite.name);
    keys.read("command", suite.command);
    keys.read("directory", suite.directory);
    keys.read("filter", suite.filters);
    keys.read("results", suite.results);
    keys.read("fuzz", suite.fuzz);
    keys.read("failure_sign", suite.failure_sign);
    read_scenario(keys, suite);
    keys.read("trace_model", suite.trace_model);
    keys.read("runs", suite.runs);
    keys.reject_other_keys();
    check_trace_suite(suite, keys);
    if (suite.scenario != ScenarioSettings()) {
      check_scenario_suite(suite, keys);
    }
    if (!suite.fuzz.empty()) {
      check_fuzz_suite(suite, keys, campaigns);
    }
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

void read_build(TomlTable& keys, BuildSettings& build) {
  const Words systems{"cmake", "meson", "make"};
  Words system;
  keys.read_choices("system", system, systems);
  if (!system.empty()) {
    build.system =
        static_cast<BuildKind>(1 + (std::ranges::find(systems, system.back()) - systems.begin()));
  }
  keys.read("folder", build.folder);
  keys.read("cmake_args", build.cmake_args);
  keys.read("preset", build.preset);
  keys.read("meson_args", build.meson_args);
  keys.read("targets", build.targets);
  keys.read("configure", build.configure);
  keys.read("command", build.command);
  keys.read("test_command", build.test_command);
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

bool Config::asks_build_for_tests() const {
  return suites.empty() || std::ranges::any_of(suites, [](const SuiteConfig& suite) {
           return suite.command.empty() && suite.fuzz.empty();
         });
}

Config parse_config(std::string_view bytes, const Words& operators) {
  TomlTable top = TomlTable::parse(config_file_name, bytes);
  Config config;
  top.read("sources", config.sources);
  top.read("exclude", config.exclude);
  top.read("allow_skipped", config.allow_skipped);
  top.read("quarantine", config.quarantine);
  read_table(top, "build", [&](TomlTable& keys) { read_build(keys, config.build); });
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
  config.fuzz = read_campaigns(top);
  config.suites = read_suites(top, config.fuzz);
  top.reject_other_keys();
  return config;
}

} // namespace assay
