#include "suites/suites.h"

#include "suites/commands.h"
#include "support/error.h"
#include "support/mapped.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

constexpr std::array oracles{&fuzz_oracle, &trace_oracle, &scenario_oracle};

/// Nothing for a suite of the tests that the build system lists.
std::optional<std::vector<TestCommand>> own_commands(const SuiteConfig& suite,
                                                     const SuitePlace& place) {
  for (const Oracle* oracle : oracles) {
    if (oracle->is_for(suite)) {
      std::vector<TestCommand> commands = oracle->commands_of(suite, place);
      for (TestCommand& command : commands) {
        command.oracle = oracle;
        command.reads_results = false;
      }
      return commands;
    }
  }
  return suite.command.empty() ? std::nullopt
                               : std::optional(std::vector{command_of(suite, place.copy)});
}

} // namespace

void check_suite_names(const Config& config, const std::vector<std::string>& names) {
  const std::vector<std::string> known = mapped(config.suites, &SuiteConfig::name);
  for (const std::string& name : names) {
    if (std::ranges::find(known, name) == known.end()) {
      throw bad_input("assay.toml has no suite named '{}'.{}\n{}", name, suggestion(name, known),
                      known.empty() ? "Declare it with [[suite]]."
                                    : "Its suites are: " + join(known, ", ") + ".");
    }
  }
}

std::span<const Oracle* const> all_oracles() {
  return oracles;
}

std::vector<Suite> resolve_suites(const std::vector<std::string>& names, const SuitePlace& place,
                                  BuildSystem& build) {
  if (place.config.suites.empty()) {
    return {{.commands = build.tests()}};
  }
  std::vector<Suite> suites;
  std::optional<std::vector<TestCommand>> listed;
  for (const SuiteConfig& suite : place.config.suites) {
    if (!names.empty() && std::ranges::find(names, suite.name) == names.end()) {
      continue;
    }
    const auto own = own_commands(suite, place);
    if (!own && !listed) {
      listed = build.tests();
    }
    suites.push_back({suite.name, own ? *own : *listed, suite.filters});
    for (TestCommand& command : suites.back().commands) {
      command.failure_sign = suite.fuzz.empty() ? suite.failure_sign : "";
    }
  }
  return suites;
}

} // namespace assay
