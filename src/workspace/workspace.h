// A copy of the project in `.assay/`, and the means to build it.
#pragma once

#include "model/parse_result.h"
#include "project/build_system.h"
#include "workspace/locked_project.h"
#include "workspace/run_log.h"

namespace assay {

/// It never holds a mutant: see `MutantBuild`.
class Workspace {
public:
  /// The shared one holds the switches and the runtime. The plain one holds nothing of assay's.
  enum class Kind { shared, plain };

  /// Brings the copy up to date and configures it.
  Workspace(const LockedProject& project, RunLog& log, Kind kind);

  const LockedProject& project() const { return project_; }
  const WorkCopy& copy() const { return copy_; }
  BuildRunner& runner() { return runner_; }
  BuildSystem& system() { return *system_; }
  const std::vector<Unit>& units() const { return units_; }

  /// See `WorkCopy::show`. `plan` tells what else must then be compiled again.
  void show(const Texts& texts, const Plan& plan);

  BuildResult build_with_progress(const std::string& label);
  /// Refuses if the build fails.
  void require_build(const std::string& label);

  /// The most that a build of this copy has used, which is usually what its first one did.
  Limits build_needs() const;

  /// Those that read the file, if the build system might not compile them again when it changes.
  std::vector<std::string> units_to_touch(const std::string& file, const Plan& plan) const;

  /// For private copies of it as it is now.
  CopySite copy_site() const;

private:
  const LockedProject& project_;
  RunLog& log_;
  WorkCopy copy_;
  BuildRunner runner_;
  std::unique_ptr<BuildSystem> system_;
  std::vector<Unit> units_;
};

} // namespace assay
