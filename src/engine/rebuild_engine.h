// Decides a mutant the obvious way: make the edit, build, and run the whole suite.
#pragma once

#include "execution/confirmation.h"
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

/// What runs after each build.
struct RebuildSetting {
  const TestSet& set;
  std::vector<TestBatch> suite; ///< Such as `groups_and_whole` gives.
  TrackRecord& record;
  unsigned layouts = 0; ///< See `Confirmer`.
  /// With a probe, which says how the tests can be run apart, every test that fails is found.
  const Probe* for_matrix = nullptr;
  bool confirms_timeout = true; ///< See `MutantTrial`.
};

/// Each group that says something by itself, and then the suite by the project's own commands.
std::vector<TestBatch> groups_and_whole(const TestSet& set);

/// `survived` also if no test reaches the mutant.
Verdict decide_by_rebuild(const Mutant& mutant, MutantBuilder& builder,
                          const RebuildSetting& setting);

} // namespace assay
