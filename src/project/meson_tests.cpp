#include "project/meson_tests.h"

#include "support/json.h"
#include "support/mapped.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

using Words = std::vector<std::string>;

constexpr const char* perturbation = "MALLOC_PERTURB_";

TestCommand declared_command(const Json& test, const fs::path& build, Environment environment) {
  constexpr int skip_status = 77;
  constexpr int error_status = 99;
  for (const auto& [name, value] : test.at("env").items()) {
    environment[name] = value;
  }
  return {
      .name = test.at("name"),
      .argv = test.at("cmd"),
      .directory =
          test.at("workdir").is_string() ? test["workdir"].get<std::string>() : build.string(),
      .environment = std::move(environment),
      .rules = {.skip_status = skip_status,
                .may_crash = true,
                .fatal_status = error_status,
                .is_final = test.value("protocol", "") != "tap"},
      .timeout = std::max(0.0, test.value("timeout", 0.0)),
  };
}

/// Introspection leaves out test setups, `should_fail`, and how a variable joins the user's. With
/// `false` in the place of each test, Meson's log tells all that, and no test has run. Nothing if
/// the default setup has a wrapper of its own.
std::optional<std::vector<Json>> rehearse(const fs::path& build, BuildRunner& runner) {
  const fs::path logs = build / "meson-logs";
  runner.run({"meson", "test", "--no-rebuild", "--num-processes=1", "--wrapper", "false",
              "--logbase", "assay"},
             build);
  std::optional<std::vector<Json>> entries;
  for (const auto& file : std::vector(fs::directory_iterator(logs), {})) {
    if (!file.path().filename().native().starts_with("assay")) {
      continue;
    }
    if (file.path().extension() == ".json") {
      const std::string log = read_file(file);
      entries = mapped(split_lines(log), [](std::string_view line) { return Json::parse(line); });
    }
    remove_tree(file); // It holds the whole environment.
  }
  return entries && !entries->empty() ? entries : std::nullopt;
}

/// The log has "project:suite / name", or the name alone.
bool is_entry_of(const Json& entry, const TestCommand& test) {
  const std::string name = entry.value("name", "");
  const Words command = entry.value("command", Words());
  return (name == test.name || name.ends_with(" " + test.name) ||
          name.ends_with(":" + test.name)) &&
         !std::ranges::search(command, test.argv).empty();
}

std::vector<TestCommand> as_rehearsed(std::vector<TestCommand> declared,
                                      const std::vector<Json>& entries, const BuildRunner& runner) {
  std::vector<TestCommand> tests;
  for (const Json& entry : entries) {
    const auto test = std::ranges::find_if(
        declared, [&](const TestCommand& one) { return is_entry_of(entry, one); });
    if (test == declared.end()) {
      std::ranges::move(declared, std::back_inserter(tests));
      break; // The check against `meson test` then finds those that differ.
    }
    // Between `false` and the test stands the cross file's `exe_wrapper`, if there is one.
    const Words command = entry.at("command");
    test->argv.insert(
        test->argv.begin(), command.begin() + 1,
        std::max(command.begin() + 1, std::ranges::search(command, test->argv).begin()));
    const std::string fixed = test->environment[perturbation];
    test->environment = runner.as_for_tests(entry.at("env").get<Environment>());
    test->environment[perturbation] = fixed;
    test->rules.will_fail = entry.value("result", "") == "EXPECTEDFAIL";
    tests.push_back(std::move(*test));
    declared.erase(test);
  }
  return tests;
}

} // namespace

std::vector<TestCommand> list_meson_tests(const fs::path& build, BuildRunner& runner) {
  Environment environment = neutral_environment();
  // Meson sets a random value, to expose reads of uninitialised memory. Verdicts must repeat.
  environment.try_emplace(perturbation, "165");
  const Json declared = Json::parse(runner.ask({"meson", "introspect", "--tests", build}, build));
  std::vector<TestCommand> tests = mapped(
      declared, [&](const Json& test) { return declared_command(test, build, environment); });
  if (const auto rehearsed = tests.empty() ? std::nullopt : rehearse(build, runner)) {
    tests = as_rehearsed(std::move(tests), *rehearsed, runner);
  }
  const auto own = std::make_shared<TestRunner>(
      TestRunner{"meson test",
                 {"meson", "test", "--no-rebuild", "--num-processes=1", "--print-errorlogs"},
                 build,
                 environment,
                 tests.size(),
                 [](const Words& names) { return names; }});
  for (TestCommand& test : tests) {
    test.runner = own;
    test.selector = ":" + test.name; // In any project; and it cannot pass for a flag.
  }
  return tests;
}

} // namespace assay
