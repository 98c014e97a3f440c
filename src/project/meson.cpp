#include "project/build_system.h"
#include "project/compile_database.h"
#include "support/json.h"
#include "support/mapped.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

class MesonBuild : public BuildSystem {
public:
  explicit MesonBuild(BuildContext context) : context_(context), build_(context.copy.build()) {}

  std::vector<Unit> prepare() override {
    context_.copy.sync();
    if (!context_.copy.is_configured()) {
      configure();
      context_.copy.mark_configured();
    }
    return read_compile_database(build_ / "compile_commands.json");
  }

  BuildResult build() override { return rebuild(context_.runner); }

  BuildResult rebuild(BuildRunner& runner) override {
    std::vector<std::string> argv{"ninja", fmt::format("-j{}", runner.jobs()), "all"};
    if (contains(read_file(build_ / "build.ninja"), "build meson-test-prereq:")) {
      argv.emplace_back("meson-test-prereq"); // The test programs that `all` leaves out.
    }
    return runner.build(argv, build_);
  }

  std::vector<TestCommand> tests() override {
    const Json listing =
        Json::parse(context_.runner.ask({"meson", "introspect", "--tests", build_}, build_));
    std::vector<TestCommand> tests =
        mapped(listing, [&](const Json& test) { return command_of(test); });
    mark_expected_failures(tests);
    return tests;
  }

  std::vector<std::string> ways_to_add_tests() override {
    std::vector<std::string> ways;
    for (const Json& option : Json::parse(
             context_.runner.ask({"meson", "introspect", "--buildoptions", build_}, build_))) {
      const std::string name = option.at("name");
      const Json& value = option.at("value");
      if (promises_tests(name) && (value == false || value == "disabled")) {
        ways.push_back(fmt::format(R"(meson_args = ["-D{}={}"])", name,
                                   value.is_boolean() ? "true" : "enabled"));
      }
    }
    return ways;
  }

private:
  void configure() {
    std::vector<std::string> argv{"meson", "setup", "-Db_pch=false"};
    if (fs::exists(build_ / "build.ninja")) {
      argv.emplace_back("--reconfigure");
    }
    argv.insert(argv.end(), context_.config.meson_args.begin(), context_.config.meson_args.end());
    argv.insert(argv.end(), {build_, context_.copy.source()});
    const ProcessResult result = context_.runner.run(argv, context_.copy.source());
    if (!result.succeeded()) {
      refuse_failed_build("configure", result, context_.copy);
    }
  }

  TestCommand command_of(const Json& test) const {
    constexpr int skip_status = 77;
    TestCommand command{
        .name = test.at("name"),
        .argv = test.at("cmd"),
        .directory =
            test.at("workdir").is_string() ? test["workdir"].get<std::string>() : build_.string(),
        .environment = neutral_environment(),
        .rules = {.skip_status = skip_status},
        .timeout = std::max(0.0, test.value("timeout", 0.0)),
    };
    // Meson sets a random value, to expose reads of uninitialised memory. Verdicts must repeat.
    command.environment.try_emplace("MALLOC_PERTURB_", "165");
    for (const auto& [name, value] : test.at("env").items()) {
      command.environment[name] = value;
    }
    return command;
  }

  bool mentions_should_fail() const {
    return std::ranges::any_of(
        fs::recursive_directory_iterator(context_.copy.source()), [](const auto& entry) {
          return entry.path().filename() == "meson.build" &&
                 contains(try_read_file(entry.path()).value_or(""), "should_fail");
        });
  }

  /// Introspection leaves out `should_fail`. With `false` in the place of each test, Meson's log
  /// tells which ones it expected to fail, and no test has run.
  void mark_expected_failures(std::vector<TestCommand>& tests) const {
    if (!mentions_should_fail()) {
      return;
    }
    context_.runner.run(
        {"meson", "test", "--no-rebuild", "--wrapper", "false", "--logbase", "assay"}, build_);
    const std::string log = try_read_file(build_ / "meson-logs/assay-false.json").value_or("");
    for (const std::string_view line : split_lines(log)) {
      const Json entry = Json::parse(line, nullptr, false);
      if (!entry.is_object() || entry.value("result", "") != "EXPECTEDFAIL") {
        continue;
      }
      const std::string name =
          entry.value("name", ""); // "project:suite / name", or the name alone.
      for (TestCommand& test : tests) {
        test.rules.will_fail |=
            name == test.name || name.ends_with(" " + test.name) || name.ends_with(":" + test.name);
      }
    }
  }

  BuildContext context_;
  fs::path build_;
};

} // namespace

std::unique_ptr<BuildSystem> make_meson_build(BuildContext context) {
  return std::make_unique<MesonBuild>(context);
}

} // namespace assay
