// Tries the readings of a project in a work copy, until one builds and has tests.
#pragma once

#include "project/build_system.h"
#include "workspace/locked_project.h"

namespace assay {

struct BuildChoice {
  BuildSettings settings;
  bool declares_tests = false;
  /// If it declares none: why a reading that might have had some did not work.
  std::string problem;
};
ASSAY_SERIALIZABLE(BuildChoice, settings, declares_tests, problem)

/// A build system after its `prepare`.
struct Prepared {
  BuildChoice choice;
  std::unique_ptr<BuildSystem> system;
  std::vector<Unit> units;
};

/// Refuses as the likeliest reading does, if none can be prepared. `announce` is told of each try.
Prepared choose_build(const LockedProject& project, WorkCopy& copy, BuildRunner& runner,
                      const std::function<void(const BuildSettings&)>& announce);

/// For a choice that has been made.
Prepared prepare_build(BuildChoice choice, const Config& config, WorkCopy& copy,
                       BuildRunner& runner);

} // namespace assay
