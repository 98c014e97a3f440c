// Decides a mutant the obvious way: make the edit, build, and run the whole suite.
#pragma once

#include "execution/probe.h"

namespace assay {

/// What the engine needs of a build.
class MutantBuilder {
public:
  virtual ~MutantBuilder() = default;

  /// The verdict if the build settles it. Otherwise the mutant's programs are now there to run.
  virtual std::optional<Verdict> build(const Mutant& mutant) = 0;
  /// From one to `wanted` runners for those programs, which last until the next call of either.
  virtual std::vector<TrialRunner> runners(const TestSet& set, std::size_t wanted) = 0;
};

/// `survived` also if no test reaches the mutant.
/// With a probe, which says how the tests can be run apart, it finds every test that fails.
Verdict decide_by_rebuild(const Mutant& mutant, MutantBuilder& builder, const TestSet& set,
                          const Probe* for_matrix = nullptr);

} // namespace assay
