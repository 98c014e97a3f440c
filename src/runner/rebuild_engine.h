// Decides a mutant the obvious way: make the edit, build, and run the whole suite.
#pragma once

#include "runner/planning.h"
#include "runner/probe.h"

namespace assay {

class RebuildEngine {
public:
  /// `background` is the text of those files that are not to be the project's own between
  /// mutants. The shared workspace keeps its hooks, all switched off, so that it need not be built
  /// a second time; the reference has none.
  RebuildEngine(Workspace& workspace, const Survey& survey, const TestSet& set,
                std::uint32_t point_count, std::map<std::string, std::string> background)
      : workspace_(workspace), survey_(survey), set_(set), point_count_(point_count),
        background_(std::move(background)) {}

  /// `survived` also if no test reaches the mutant.
  /// With a probe, which says how the tests can be run apart, it finds every one that fails.
  Verdict decide(const Mutant& mutant, const Probe* for_matrix = nullptr);

  /// Builds, and runs no test.
  std::optional<std::string> compile_error(const Mutant& mutant);

private:
  BuildResult build_with(const Mutant& mutant);
  Verdict verdict_of_failed_build(const BuildResult& result);
  Verdict run_suite();
  void complete(Verdict& verdict, const Probe& probe);

  Workspace& workspace_;
  const Survey& survey_;
  const TestSet& set_;
  std::uint32_t point_count_;
  std::map<std::string, std::string> background_;
};

} // namespace assay
