#include "project/suites.h"

#include "support/error.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

bool needs_shell(const std::string& command) {
  const std::vector<std::string> words = split_words(command);
  return command.find_first_of("|&;<>()$`*?~\n") != std::string::npos || words.empty() ||
         contains(words[0], "=") || words[0] == "cd" || words[0] == "exec";
}

/// A command's paths may be meant from the build folder or from the project's root.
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

TestCommand command_of(const SuiteConfig& suite, const WorkCopy& copy) {
  TestCommand command{.name = suite.name,
                      .argv = {"/bin/sh", "-c", suite.command},
                      .directory = directory_for(suite.command, copy),
                      .environment = neutral_environment()};
  command.reads_results = suite.results != "none";
  if (command.reads_results && !suite.results.empty()) {
    command.results_file = (fs::path(command.directory) / suite.results).lexically_normal();
  }
  if (!needs_shell(suite.command)) {
    command.argv = split_words(suite.command);
    const fs::path local = fs::path(command.directory) / command.argv[0];
    if (is_executable_file(local)) {
      command.argv[0] = local.lexically_normal();
    }
  }
  return command;
}

} // namespace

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
                                  const WorkCopy& copy, BuildSystem& build) {
  if (config.suites.empty()) {
    return {{.commands = build.tests()}};
  }
  std::vector<Suite> suites;
  std::optional<std::vector<TestCommand>> listed;
  for (const SuiteConfig& suite : config.suites) {
    if (!names.empty() && std::ranges::find(names, suite.name) == names.end()) {
      continue;
    }
    if (!suite.command.empty()) {
      suites.push_back({suite.name, {command_of(suite, copy)}, suite.filters});
      continue;
    }
    if (!listed) {
      listed = build.tests();
    }
    suites.push_back({suite.name, *listed, suite.filters});
  }
  return suites;
}

} // namespace assay
