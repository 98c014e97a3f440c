#include "project/build_failure.h"
#include "project/build_system.h"
#include "project/compile_database.h"
#include "project/meson_tests.h"
#include "project/test_target.h"
#include "support/json.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

bool is_off(const Json& value) {
  return value == false || value == "disabled" || value == "none" || value == "no" ||
         value == "false" || value == "off";
}

/// A feature has the choices enabled, disabled and auto. Nothing for an option that is no switch.
std::optional<std::string> opposite_of(const Json& option) {
  const Json& value = option.at("value");
  if (value.is_boolean()) {
    return value == true ? "false" : "true";
  }
  const bool turns_on = is_off(value) || value == "auto";
  for (const Json& choice : value.is_string() ? option.value("choices", Json()) : Json()) {
    if (choice != "auto" && is_off(choice) != turns_on) {
      return choice.get<std::string>();
    }
  }
  return std::nullopt;
}

class MesonBuild : public BuildSystem {
public:
  explicit MesonBuild(BuildContext context)
      : context_(std::move(context)), build_(context_.copy.build()) {}

  std::vector<Unit> prepare() override {
    context_.copy.sync();
    if (!context_.copy.is_configured()) {
      if (const ProcessResult result = configure(context_.runner); !result.succeeded()) {
        refuse_failed_build("configure", result, context_.copy);
      }
      context_.copy.mark_configured();
    }
    return read_compile_database(build_ / "compile_commands.json");
  }

  BuildResult build() override { return rebuild(context_.runner); }

  BuildResult rebuild(BuildRunner& runner) override {
    const auto command = [&](unsigned jobs) {
      std::vector<std::string> argv = context_.settings.targets;
      if (argv.empty()) {
        argv = essential_targets(); // With the test programs that `all` leaves out.
        argv.insert(argv.begin(), "all");
      }
      argv.insert(argv.begin(), {"ninja", fmt::format("-j{}", jobs)});
      return argv;
    };
    return build_test_programs(runner.build_in_parallel(command, build_), context_, build_, runner);
  }

  BuildResult build_anew(BuildRunner& runner) override {
    BuildResult configured{configure(runner)};
    return configured.succeeded() ? rebuild(runner) : configured;
  }

  std::vector<TestCommand> tests() override {
    return context_.settings.test_command.empty() ? list_meson_tests(build_, context_.runner)
                                                  : tests_of_target(context_, build_);
  }

  bool declares_tests() override {
    return !context_.settings.test_command.empty() || !introspection("tests").empty();
  }

  std::vector<BuildOption> options() override {
    std::vector<BuildOption> options;
    for (const Json& option :
         context_.copy.is_configured() ? introspection("buildoptions") : options_of_source()) {
      const std::string name = option.at("name");
      const Json& value = option.at("value");
      const std::optional<std::string> opposite = opposite_of(option);
      // Not those of Meson itself, or of a subproject.
      if (opposite && option.value("section", "") == "user" && !contains(name, ":")) {
        options.push_back({name, !is_off(value) && value != "auto",
                           fmt::format("-D{}={}", name, *opposite),
                           option.value("description", "")});
      }
    }
    return options;
  }

  std::map<std::string, std::string> custom_targets() override {
    std::map<std::string, std::string> commands;
    for (const Json& target : introspection("targets")) {
      if (const std::string name = target.value("name", ""); target.value("type", "") == "run") {
        commands[name] = "meson compile " + shell_quote(name);
      }
    }
    return commands;
  }

  std::vector<std::string> essential_targets() override {
    if (contains(read_file(build_ / "build.ninja"), "build meson-test-prereq:")) {
      return {"meson-test-prereq"};
    }
    return {};
  }

  std::map<fs::path, std::vector<fs::path>> programs() override {
    std::map<fs::path, std::vector<fs::path>> programs;
    for (const Json& target : introspection("targets")) {
      if (target.value("type", "") == "executable") {
        std::ranges::copy(
            target.value("/target_sources/0/sources"_json_pointer, std::vector<std::string>()),
            std::back_inserter(programs[target.value("/filename/0"_json_pointer, "")]));
      }
    }
    return programs;
  }

private:
  static Json list_in(std::string_view text) {
    const Json list = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    return list.is_array() ? list : Json::array();
  }

  /// What `meson introspect` prints, from the files that Meson keeps for IDEs.
  Json introspection(const std::string& part) const {
    return list_in(try_read_file(build_ / ("meson-info/intro-" + part + ".json")).value_or(""));
  }

  Json options_of_source() const {
    return list_in(
        context_.runner
            .run({"/bin/sh", "-c", "meson introspect --buildoptions meson.build 2>/dev/null"},
                 context_.home())
            .output);
  }

  ProcessResult configure(BuildRunner& runner) {
    std::vector<std::string> argv{"meson", "setup"};
    if (fs::exists(runner.actual_path(build_) / "build.ninja")) {
      argv.emplace_back("--reconfigure");
    }
    std::ranges::copy(context_.settings.meson_args, std::back_inserter(argv));
    argv.insert(argv.end(), {build_, context_.home()});
    return runner.run(argv, context_.home());
  }

  BuildContext context_;
  fs::path build_;
};

} // namespace

std::unique_ptr<BuildSystem> make_meson_build(BuildContext context) {
  return std::make_unique<MesonBuild>(std::move(context));
}

} // namespace assay
