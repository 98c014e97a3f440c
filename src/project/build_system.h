#pragma once

#include "model/test_command.h"
#include "model/unit.h"
#include "project/build_runner.h"
#include "project/work_copy.h"

#include <memory>

namespace assay {

struct BuildContext {
  const Config& config;
  WorkCopy& copy;
  BuildRunner& runner;
};

class BuildSystem {
public:
  virtual ~BuildSystem() = default;

  /// Brings the copy up to date and finds out what it compiles. That takes a whole build unless
  /// the build system can say.
  virtual std::vector<Unit> prepare() = 0;
  /// Builds the project and its test programs.
  virtual BuildResult build() = 0;
  /// After a build: the same again, in the private copy that `runner` works in.
  virtual BuildResult rebuild(BuildRunner& runner) = 0;
  /// The same, after all that was built there has been removed.
  virtual BuildResult build_anew(BuildRunner& runner) { return rebuild(runner); }
  /// After a build: the tests that the build system knows of.
  virtual std::vector<TestCommand> tests() = 0;
  /// Lines for assay.toml, each of which sets an option that is off and may be what adds the tests.
  virtual std::vector<std::string> ways_to_add_tests() { return {}; }
  /// Before a build: the sources of the programs that are run, without arguments, as tests.
  virtual std::set<std::string> sources_of_test_programs() const { return {}; }
  /// Whether a change to a header is sure to rebuild what includes it.
  virtual bool tracks_headers() const { return true; }
};

std::unique_ptr<BuildSystem> make_cmake_build(BuildContext context);
std::unique_ptr<BuildSystem> make_meson_build(BuildContext context);
std::unique_ptr<BuildSystem> make_command_build(BuildContext context);
std::unique_ptr<BuildSystem> make_build_system(BuildKind kind, BuildContext context);

/// All that decides how a copy is built, apart from the project's files.
std::string build_recipe(const Project& project, const Inventory& inventory, const Toolbox& tools);

/// Whether a build option's name says that turning it on adds tests.
bool promises_tests(std::string_view option);

/// The refusal for a project that does not configure or build as it is.
[[noreturn]] void refuse_failed_build(const std::string& step, const ProcessResult& result,
                                      const WorkCopy& copy);

} // namespace assay
