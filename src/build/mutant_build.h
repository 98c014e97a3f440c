// Builds a mutant as a source edit. Many builds run the project's own code, so this happens in a
// private copy, with the confinement and the caps of a test.
#pragma once

#include "engine/rebuild_engine.h"
#include "workspace/workspace.h"

#include <mutex>

namespace assay {

/// One of several builds that go on side by side, and share the project's jobs.
struct Lane {
  std::size_t number = 0;
  std::size_t count = 1;
  double slowness = 1; ///< See `WorkerSite`.
};

class MutantBuild : public MutantBuilder {
public:
  /// The workspace must be built, and stay as it is while this lives. The shared one keeps its
  /// `point_count` hooks, all switched off, in the files that a mutant does not edit.
  MutantBuild(Workspace& workspace, std::uint32_t point_count, Lane lane = {});

  /// From now on it builds and tests as the user would: warnings count, and addresses are random.
  void work_as_by_hand();

  /// Puts this mutant, and no other, into the copy.
  void edit(const Mutant& mutant) { show(mutant, mutant.edits); }

  std::optional<Verdict> build(const Mutant& mutant) override;
  std::vector<TrialRunner> runners(const TestSet& set, std::size_t wanted) override;

  /// In place of a mutant: builds the copy with these texts, and these variables for the shim. With
  /// `is_anew`, from nothing.
  BuildResult build_variant(const Texts& texts, const Environment& variables, bool is_anew);
  /// On the copy as it is built. They last until the next build.
  const Workers& workers(std::size_t wanted);

  /// Builds, and runs no test.
  std::optional<std::string> compile_error(const Mutant& mutant);

  PrivateCopy& copy() { return copy_; }
  const PrivateCopy& copy() const { return copy_; }
  Limits limits() const;

private:
  /// Writes these files into a clean copy.
  void show(const Texts& texts);
  /// Writes the files of the mutant into a clean copy, with these edits.
  void show(const Mutant& mutant, const std::vector<Edit>& edits);
  /// On the work copy as it is. Empty if the sandbox is off, since the mutant is then in that copy.
  ControlRunner control_for(const TestSet& set);
  WorkerSite worker_site() const;
  BuildResult build_within(const Limits& limits);
  /// The same steps with the project's own text, which tell what is the mutant's doing.
  BuildResult build_control(const Mutant& mutant);
  /// If it was a compiler that failed, or the build did not start.
  std::optional<Verdict> verdict_of_tools(const BuildResult& result) const;
  std::optional<Verdict> verdict_by_control(const Mutant& mutant, const ProcessResult& failed);

  Workspace& workspace_;
  Lane lane_;
  unsigned jobs_;
  PrivateCopy copy_;
  BuildRunner runner_;
  Limits needs_;
  std::uint32_t point_count_;
  bool is_by_hand_ = false;
  bool builds_anew_ = false;
  std::vector<std::string> edited_;
  Workers workers_;
  std::optional<Worker> control_;
  std::mutex control_mutex_;
};

/// In one line, with the user's own paths.
std::string why_build_failed(const BuildResult& result, const Workspace& workspace);

} // namespace assay
