// Make, Autotools and everything else: the user's command builds, and the shim tells what it
// compiled.
#include "project/build_system.h"
#include "project/compile_database.h"
#include "project/ctest.h"
#include "project/link_record.h"
#include "support/error.h"

#include <algorithm>

namespace assay {
namespace {

class CommandBuild : public BuildSystem {
public:
  explicit CommandBuild(BuildContext context) : context_(context) {}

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
    const LinkRecord links(context_.copy.folder() / "links",
                           [&](const fs::path& path) { return runner.actual_path(path); });
    BuildResult result =
        runner.build({"/bin/sh", "-c", context_.config.build_command}, context_.copy.source());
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

  /// The command may well have run CMake.
  std::vector<TestCommand> tests() override {
    return list_ctest_tests(context_.copy.source(), "", context_.runner);
  }

  bool tracks_headers() const override { return false; }

private:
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
    BuildResult result = build();
    if (!result.succeeded() && !context_.copy.altered().empty()) { // A switch may not compile.
      context_.copy.discard();
      context_.copy.sync();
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
          context_.config.build_command);
    }
    context_.copy.mark_configured();
  }

  BuildContext context_;
  std::map<std::string, Unit> units_;
};

} // namespace

std::unique_ptr<BuildSystem> make_command_build(BuildContext context) {
  return std::make_unique<CommandBuild>(context);
}

} // namespace assay
