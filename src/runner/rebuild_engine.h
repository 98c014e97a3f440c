// Decides a mutant the obvious way: make the edit, build, and run the whole suite.
#pragma once

#include "runner/planning.h"
#include "runner/test_set.h"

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
  Verdict decide(const Mutant& mutant);

  /// Builds, and runs no test.
  std::optional<std::string> compile_error(const Mutant& mutant);

private:
  BuildResult build_with(const Mutant& mutant);
  Verdict verdict_of_failed_build(const BuildResult& result);
  Verdict run_suite();

  Workspace& workspace_;
  const Survey& survey_;
  const TestSet& set_;
  std::uint32_t point_count_;
  std::map<std::string, std::string> background_;
};

} // namespace assay
