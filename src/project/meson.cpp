#include "project/build_system.h"
#include "project/compile_database.h"
#include "project/meson_tests.h"
#include "support/json.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

class MesonBuild : public BuildSystem {
public:
  explicit MesonBuild(BuildContext context) : context_(context), build_(context.copy.build()) {}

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
    std::vector<std::string> argv{"ninja", fmt::format("-j{}", runner.jobs()), "all"};
    if (contains(read_file(build_ / "build.ninja"), "build meson-test-prereq:")) {
      argv.emplace_back("meson-test-prereq"); // The test programs that `all` leaves out.
    }
    return runner.build(argv, build_);
  }

  BuildResult build_anew(BuildRunner& runner) override {
    BuildResult configured{configure(runner)};
    return configured.succeeded() ? rebuild(runner) : configured;
  }

  std::vector<TestCommand> tests() override { return list_meson_tests(build_, context_.runner); }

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
  ProcessResult configure(BuildRunner& runner) {
    std::vector<std::string> argv{"meson", "setup", "-Db_pch=false"};
    if (fs::exists(runner.actual_path(build_) / "build.ninja")) {
      argv.emplace_back("--reconfigure");
    }
    argv.insert(argv.end(), context_.config.meson_args.begin(), context_.config.meson_args.end());
    argv.insert(argv.end(), {build_, context_.copy.source()});
    return runner.run(argv, context_.copy.source());
  }

  BuildContext context_;
  fs::path build_;
};

} // namespace

std::unique_ptr<BuildSystem> make_meson_build(BuildContext context) {
  return std::make_unique<MesonBuild>(context);
}

} // namespace assay
