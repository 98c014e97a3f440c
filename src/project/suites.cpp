#include "project/suites.h"

#include "scenario/plan.h"
#include "support/error.h"
#include "support/text.h"
#include "support/user_files.h"
#include "trace/model.h"

#include <algorithm>

namespace assay {
namespace {

bool needs_shell(const std::string& command) {
  const std::vector<std::string> words = split_words(command);
  return command.find_first_of("|&;<>()$`*?~\n") != std::string::npos || words.empty() ||
         contains(words[0], "=") || words[0] == "cd" || words[0] == "exec";
}

std::vector<std::string> argv_of(const std::string& command, const fs::path& directory) {
  if (needs_shell(command)) {
    return {"/bin/sh", "-c", command};
  }
  std::vector<std::string> argv = split_words(command);
  if (const fs::path local = directory / argv[0]; is_executable_file(local)) {
    argv[0] = local.lexically_normal();
  }
  return argv;
}

TestCommand command_of(FuzzSettings campaign, const std::string& name, const WorkCopy& copy,
                       const fs::path& helper) {
  const fs::path directory = directory_for(campaign.command, copy);
  campaign.argv = fuzz_argv(campaign, directory);
  return {.name = name,
          .argv = {helper, "fuzz", copy.source(), Json(campaign).dump()},
          .directory = directory,
          .environment = neutral_environment(),
          .reads_results = false};
}

TestCommand command_of(const SuiteConfig& suite, const WorkCopy& copy) {
  TestCommand command{.name = suite.name,
                      .directory = directory_for(suite.command, copy),
                      .environment = neutral_environment()};
  command.reads_results = suite.results != "none";
  if (command.reads_results && !suite.results.empty()) {
    command.results_file = (fs::path(command.directory) / suite.results).lexically_normal();
  }
  command.argv = argv_of(suite.command, command.directory);
  return command;
}

/// Each case is a test of its own, so that a mutant runs only the cases that reach it.
std::vector<TestCommand> commands_of_scenario(const SuiteConfig& suite, const WorkCopy& copy) {
  constexpr std::size_t most_cases = 10'000;
  constexpr std::size_t longest_name = 120;
  scenario::Plan plan(suite.scenario, copy.source());
  plan.select();
  const TestCommand adapter = command_of(suite, copy);
  std::vector<TestCommand> commands;
  for (const scenario::Case& one : plan.cases(SIZE_MAX, most_cases)) {
    TestCommand& command = commands.emplace_back(adapter);
    command.name = fmt::format("{}/{} {}", suite.name, one.number,
                               in_brief(describe(one, plan.columns()), longest_name));
    command.reads_results = false;
    command.scenario_case = input_of(one, plan.columns());
    command.environment = variables_of(one, plan.columns());
    command.environment["ASSAY_ATTEMPT"] = "1";
    command.environment.insert(adapter.environment.begin(), adapter.environment.end());
  }
  return commands;
}

std::vector<TestCommand> commands_of_traced(const SuiteConfig& suite, const WorkCopy& copy) {
  TestCommand command = command_of(suite, copy);
  command.reads_results = false;
  command.trace_model = read_named_file(copy.source() / suite.trace_model);
  trace::read_model({suite.trace_model, command.trace_model}); // Fails now, if it is to fail.
  std::vector<TestCommand> commands(suite.runs, command);
  for (std::size_t run = 1; run <= commands.size() && commands.size() > 1; ++run) {
    commands[run - 1].name = fmt::format("{}/run {}", suite.name, run);
  }
  return commands;
}

std::vector<TestCommand> commands_of(const SuiteConfig& suite, const WorkCopy& copy) {
  if (!suite.trace_model.empty()) {
    return commands_of_traced(suite, copy);
  }
  return suite.scenario.model.empty() ? std::vector{command_of(suite, copy)}
                                      : commands_of_scenario(suite, copy);
}

} // namespace

fs::path directory_for(const std::string& command, const WorkCopy& copy) {
  if (!fs::is_directory(copy.build())) {
    return copy.source();
  }
  for (const std::string& word : split_words(command)) {
    std::error_code ignored;
    for (const fs::path& folder : {copy.build(), copy.source()}) {
      if (!word.starts_with('/') && fs::is_regular_file(folder / word, ignored)) {
        return folder;
      }
    }
  }
  return copy.build();
}

std::vector<std::string> fuzz_argv(const FuzzSettings& settings, const fs::path& directory) {
  const bool is_marked = contains(settings.command, input_placeholder);
  if (!needs_shell(settings.command) ||
      (!is_marked && (settings.input.empty() || settings.input == "stdin"))) {
    return argv_of(settings.command, directory);
  }
  std::string script = is_marked ? settings.command : settings.command + " @@";
  for (const char* mark : {"'@@'", "\"@@\"", "@@"}) {
    script = replace_all(script, mark, "\"$1\"");
  }
  return {"/bin/sh", "-c", script, "sh", input_placeholder};
}

void check_suite_names(const Config& config, const std::vector<std::string>& names) {
  std::vector<std::string> known;
  std::ranges::transform(config.suites, std::back_inserter(known), &SuiteConfig::name);
  for (const std::string& name : names) {
    if (std::ranges::find(known, name) == known.end()) {
      throw bad_input("assay.toml has no suite named '{}'.{}\n{}", name, suggestion(name, known),
                      known.empty() ? "Declare it with [[suite]]."
                                    : "Its suites are: " + join(known, ", ") + ".");
    }
  }
}

std::vector<Suite> resolve_suites(const Config& config, const std::vector<std::string>& names,
                                  const WorkCopy& copy, BuildSystem& build,
                                  const fs::path& helper) {
  if (config.suites.empty()) {
    return {{.commands = build.tests()}};
  }
  std::vector<Suite> suites;
  std::optional<std::vector<TestCommand>> listed;
  for (const SuiteConfig& suite : config.suites) {
    if (!names.empty() && std::ranges::find(names, suite.name) == names.end()) {
      continue;
    }
    if (!suite.fuzz.empty()) {
      const FuzzSettings& campaign =
          *std::ranges::find(config.fuzz, suite.fuzz, &FuzzSettings::name);
      suites.push_back({suite.name, {command_of(campaign, suite.name, copy, helper)}});
      continue;
    }
    if (suite.command.empty() && !listed) {
      listed = build.tests();
    }
    suites.push_back(
        {suite.name, suite.command.empty() ? *listed : commands_of(suite, copy), suite.filters});
    for (TestCommand& command : suites.back().commands) {
      command.failure_sign = suite.failure_sign;
    }
  }
  return suites;
}

} // namespace assay
