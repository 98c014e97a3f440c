// Builds a mutant as a source edit. Many builds run the project's own code, so this happens in a
// private copy, with the confinement and the caps of a test.
#pragma once

#include "runner/workspace.h"

namespace assay {

class MutantBuild {
public:
  /// The workspace must be built, and stay as it is while this lives.
  MutantBuild(Workspace& workspace, const Plan& plan);

  /// Puts this mutant, and no other, into the copy.
  void edit(const Mutant& mutant);

  /// The verdict if the build settles it. Otherwise the copy now holds the mutant's programs.
  std::optional<Verdict> build(const Mutant& mutant);

  PrivateCopy& copy() { return copy_; }
  const PrivateCopy& copy() const { return copy_; }
  /// For workers that are to run those programs.
  CopySite site_of_programs() const;

private:
  Limits limits() const;
  void show(const std::map<std::string, std::string>& texts);
  BuildResult build_within(const Limits& limits);
  /// The same steps with the project's own text, which tell what is the mutant's doing.
  BuildResult build_control(const Mutant& mutant);
  /// If it was a compiler that failed, or the build did not start.
  std::optional<Verdict> verdict_of_tools(const BuildResult& result) const;
  std::optional<Verdict> verdict_by_control(const Mutant& mutant, const ProcessResult& failed);

  Workspace& workspace_;
  const Plan& plan_;
  PrivateCopy copy_;
  BuildRunner runner_;
  Limits needs_;
};

} // namespace assay
