// Make, Autotools and everything else: the user's command builds, and the shim tells what it
// compiled.
#include "project/build_system.h"
#include "project/compile_database.h"
#include "project/ctest.h"
#include "project/link_record.h"
#include "support/error.h"

#include "project/build_failure.h"
#include "project/test_target.h"

#include <algorithm>

namespace assay {
namespace {

class CommandBuild : public BuildSystem {
public:
  explicit CommandBuild(BuildContext context) : context_(std::move(context)) {}

  std::vector<Unit> prepare() override {
    WorkCopy& copy = context_.copy;
    if (const Json saved = unpack(try_read_file(units_file()).value_or("")); saved.is_object()) {
      saved.get_to(units_);
    }
    if (std::ranges::any_of(copy.differences(),
                            [&](const std::string& name) { return is_included(name); })) {
      copy.discard();
      units_.clear();
    }
    copy.sync();
    if (!copy.is_configured()) {
      discover_units();
    }
    std::vector<Unit> units;
    for (const auto& [key, unit] : units_) {
      if (fs::exists(unit.file)) { // Not one that the build wrote and removed again.
        units.push_back(unit);
      }
    }
    return units;
  }

  BuildResult build() override { return rebuild(context_.runner); }

  BuildResult rebuild(BuildRunner& runner) override {
    const std::string& command = context_.settings.command;
    BuildResult result{{Ending::exited}};
    if (!command.empty()) {
      result = runner.build_in_parallel(
          [&](unsigned /*jobs*/) { return std::vector<std::string>{"/bin/sh", "-c", command}; },
          context_.home());
    }
    result = build_test_programs(std::move(result), context_, context_.home(), runner);
    const LinkRecord links = link_record(runner);
    links.note(result.compiler_runs);
    for (CompilerRun& link : result.succeeded() ? links.outdated() : std::vector<CompilerRun>()) {
      // Through `env`, since only what a process starts is intercepted, not that process itself.
      link.argv.insert(link.argv.begin(), "env");
      if (BuildResult again = runner.build(link.argv, link.directory); !again.succeeded()) {
        return again;
      }
    }
    return result;
  }

  BuildResult build_anew(BuildRunner& runner) override {
    BuildResult configured{configure(runner)};
    return configured.succeeded() ? rebuild(runner) : configured;
  }

  /// The command may well have run CMake.
  std::vector<TestCommand> tests() override {
    return context_.settings.test_command.empty()
               ? list_ctest_tests(context_.copy.source(), "", context_.runner)
               : tests_of_target(context_, context_.home());
  }

  bool declares_tests() override { return !tests().empty(); }

  std::map<fs::path, std::vector<fs::path>> programs() override {
    std::map<fs::path, fs::path> source_of; // By what the compiler has made of it.
    for (const auto& [key, unit] : units_) {
      const fs::path object = unit.output.empty()
                                  ? fs::path(unit.file).filename().replace_extension(".o")
                                  : fs::path(unit.output);
      source_of[(unit.directory / object).lexically_normal()] = unit.file;
    }
    std::map<fs::path, std::vector<fs::path>> programs = link_record(context_.runner).programs();
    for (auto& [program, inputs] : programs) {
      for (fs::path& input : inputs) {
        input = source_of.contains(input) ? source_of[input] : input;
      }
    }
    return programs;
  }

  bool tracks_headers() const override { return false; }

private:
  LinkRecord link_record(const BuildRunner& runner) const {
    return LinkRecord(context_.copy.folder() / "links",
                      [&runner](const fs::path& path) { return runner.actual_path(path); });
  }

  ProcessResult configure(BuildRunner& runner) const {
    const std::string& command = context_.settings.configure;
    return command.empty() ? ProcessResult{Ending::exited}
                           : runner.run({"/bin/sh", "-c", command}, context_.home());
  }

  /// Once for each work copy, which is discarded when a file changes that this has read.
  void require_configured() const {
    const fs::path mark = context_.copy.folder() / "configured";
    if (!fs::exists(mark)) {
      if (const ProcessResult result = configure(context_.runner); !result.succeeded()) {
        refuse_failed_build("configure", result, context_.copy);
      }
      write_file(mark, "");
    }
  }

  fs::path units_file() const { return context_.copy.folder() / "units"; }

  /// A hand-written Makefile rarely knows what to compile again after such a file changes.
  bool is_included(const std::string& name) const {
    const fs::path path = (context_.copy.source() / name).lexically_normal();
    return is_header_file(name) ||
           (is_source_file(name) && std::ranges::none_of(units_, [&](const auto& unit) {
              return unit.second.file == path;
            }));
  }

  /// An incremental build shows only what it compiles again, so what is known is kept.
  void discover_units() {
    require_configured();
    BuildResult result = build();
    if (!result.succeeded() && !context_.copy.altered().empty()) { // A switch may not compile.
      context_.copy.discard();
      context_.copy.sync();
      require_configured();
      result = build();
    }
    for (const CompilerRun& run : result.compiler_runs) {
      for (Unit& unit : units_of(run)) {
        const std::string key = unit.path_to_open() + "\n" + unit.directory + "\n" + unit.output;
        units_[key] = std::move(unit);
      }
    }
    write_file(units_file(), pack(units_));
    if (!result.succeeded()) {
      refuse_failed_build("build", result.process, context_.copy);
    }
    if (units_.empty()) {
      throw refusal(
          "'{}' compiled no C or C++ file with GCC or Clang, so there is nothing to mutate.\n"
          "Check [build] command in assay.toml: it must build the code and its tests.",
          context_.settings.command.empty() ? context_.settings.test_command
                                            : context_.settings.command);
    }
    context_.copy.mark_configured();
  }

  BuildContext context_;
  std::map<std::string, Unit> units_;
};

} // namespace

std::unique_ptr<BuildSystem> make_command_build(BuildContext context) {
  return std::make_unique<CommandBuild>(std::move(context));
}

} // namespace assay
