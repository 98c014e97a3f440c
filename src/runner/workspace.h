#pragma once

#include "model/plan.h"
#include "project/build_system.h"
#include "runner/session.h"

namespace assay {

/// A work copy, and the means to build it.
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

  /// Exists while tests run in the copy itself, for want of a sandbox. If it is found later, a
  /// mutant may have damaged the copy.
  fs::path in_use_marker() const;

private:
  Session& session_;
  Kind kind_;
  WorkCopy copy_;
  BuildRunner runner_;
  std::unique_ptr<BuildSystem> system_;
  std::vector<Unit> units_;
};

} // namespace assay
