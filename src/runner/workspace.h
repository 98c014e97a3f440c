#pragma once

#include "model/plan.h"
#include "project/build_system.h"
#include "runner/session.h"

namespace assay {

/// A work copy, and the means to build it. It never holds a mutant: see `MutantBuild`.
class Workspace {
public:
  /// The shared one holds the switches and the runtime. The plain one holds nothing of assay's.
  enum class Kind { shared, plain };

  /// Brings the copy up to date and configures it.
  Workspace(Session& session, Kind kind);

  Session& session() const { return session_; }
  Kind kind() const { return kind_; }
  const WorkCopy& copy() const { return copy_; }
  BuildRunner& runner() { return runner_; }
  BuildSystem& system() { return *system_; }
  const std::vector<Unit>& units() const { return units_; }

  /// See `WorkCopy::show`. `plan` tells what else must then be compiled again.
  void show(const std::map<std::string, std::string>& texts, const Plan& plan);

  BuildResult build_with_progress(const std::string& label);

  /// The most that a build of this copy has used, which is usually what its first one did.
  Limits build_needs() const;

  /// Those that read the file, if the build system might not compile them again when it changes.
  std::vector<std::string> units_to_touch(const std::string& file, const Plan& plan) const;

  /// For private copies of it as it is now.
  CopySite copy_site() const;

private:
  Session& session_;
  Kind kind_;
  WorkCopy copy_;
  BuildRunner runner_;
  std::unique_ptr<BuildSystem> system_;
  std::vector<Unit> units_;
};

} // namespace assay
