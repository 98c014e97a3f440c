#pragma once

#include "model/test_command.h"
#include "model/unit.h"
#include "project/build_runner.h"
#include "project/work_copy.h"

#include <memory>

namespace assay {

struct BuildContext {
  const Config& config;
  BuildSettings settings; ///< As they were chosen, where `config` has them as the user gave them.
  WorkCopy& copy;
  BuildRunner& runner;

  /// The copy of the folder that holds the build files.
  fs::path home() const {
    return settings.folder.empty() ? copy.source() : copy.source() / settings.folder;
  }
};

/// An option of a CMake or Meson project that is either on or off.
struct BuildOption {
  std::string name;
  bool is_on = false;
  std::string opposite; ///< The argument that switches it.
  std::string description;
};

class BuildSystem {
public:
  virtual ~BuildSystem() = default;

  /// Brings the copy up to date and finds out what it compiles. That takes a whole build unless
  /// the build system can say.
  virtual std::vector<Unit> prepare() = 0;
  /// In its place, for a copy that another process has built. Only `rebuild` and `build_anew`
  /// follow.
  virtual void take_as_built() {}
  /// Builds the project and its test programs.
  virtual BuildResult build() = 0;
  /// After a build: the same again, in the private copy that `runner` works in.
  virtual BuildResult rebuild(BuildRunner& runner) = 0;
  /// The same, after all that was built there has been removed.
  virtual BuildResult build_anew(BuildRunner& runner) { return rebuild(runner); }
  /// After a build: the tests that the build system knows of.
  virtual std::vector<TestCommand> tests() = 0;
  /// After `prepare`: whether there will be any.
  virtual bool declares_tests() = 0;
  /// After `prepare`, even if that has failed.
  virtual std::vector<BuildOption> options() { return {}; }
  /// After `prepare`: by name, the commands for the targets that only run something.
  virtual std::map<std::string, std::string> custom_targets() { return {}; }
  /// After `prepare`: what must be built for the tests, without examples and documentation.
  virtual std::vector<std::string> essential_targets() { return {}; }
  /// After a build: each program that it has made, with its sources as far as they are known.
  virtual std::map<fs::path, std::vector<fs::path>> programs() = 0;
  /// Before a build: the sources of the programs that are run, without arguments, as tests.
  virtual std::set<std::string> sources_of_test_programs() const { return {}; }
  /// Whether a change to a header is sure to rebuild what includes it.
  virtual bool tracks_headers() const { return true; }
};

std::unique_ptr<BuildSystem> make_cmake_build(BuildContext context);
std::unique_ptr<BuildSystem> make_meson_build(BuildContext context);
std::unique_ptr<BuildSystem> make_command_build(BuildContext context);
std::unique_ptr<BuildSystem> make_build_system(BuildContext context);

/// All that decides how a copy is built, apart from the project's files.
std::string build_recipe(const Project& project, const Inventory& inventory, const Toolbox& tools);

} // namespace assay
