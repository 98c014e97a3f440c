// Decides a mutant the obvious way: make the edit, build, and run the whole suite.
#pragma once

#include "runner/mutant_build.h"
#include "runner/planning.h"
#include "runner/probe.h"

namespace assay {

class RebuildEngine {
public:
  /// The workspace must be built. The shared one keeps its hooks, all switched off, in the files
  /// that a mutant does not edit, so that it need not be built a second time.
  RebuildEngine(Workspace& workspace, const Survey& survey, const TestSet& set,
                std::uint32_t point_count)
      : workspace_(workspace), set_(set), point_count_(point_count),
        build_(workspace, survey.plan) {}

  /// `survived` also if no test reaches the mutant.
  /// With a probe, which says how the tests can be run apart, it finds every one that fails.
  Verdict decide(const Mutant& mutant, const Probe* for_matrix = nullptr);

  /// Builds, and runs no test.
  std::optional<std::string> compile_error(const Mutant& mutant);

private:
  Workers workers_for_mutant(std::size_t wanted);
  Verdict run_suite();
  void complete(Verdict& verdict, const Probe& probe);

  Workspace& workspace_;
  const TestSet& set_;
  std::uint32_t point_count_;
  MutantBuild build_;
};

} // namespace assay
