// The stages that workflows are made of. Each takes the value that the one before it gave:
// plan -> `Planned` -> build -> `Built` -> probe -> `Probed` -> decide (decider.h) -> `Verdicts` ->
// prove (proofs.h). `run_project` in run.cpp shows them in order.
#pragma once

#include "build/shared_build.h"
#include "engine/exposures.h"
#include "execution/test_listing.h"
#include "workflows/session.h"

namespace assay {

/// Copies the project and finds its mutants, with the entries of its catalog of known defects.
Planned plan(Session& session);
/// The same, but it refuses if no mutant counts.
Planned plan_to_score(Session& session);
/// Without the entries of the catalog, so that a stale one is no obstacle.
Planned plan_without_catalog(Session& session);

/// Builds all the mutants into one set of programs. A `Built` is a `Planned` too.
Built build(Session& session, Planned planned);

/// Those that assay finds by itself, if neither the build nor the configuration names any.
std::vector<SuiteConfig> unlisted_tests(Session& session, const Built& built);

/// Some tests of a build, which have all passed without a mutant.
struct Probed {
  const Built& built;
  TestChoice choice;
  TestSet tests;
  Probe probe;

  Exposures exposures() const { return {built.plan(), built.points, probe}; }
};

/// Runs the tests without a mutant, to learn which of them each mutant can affect. Hooks with which
/// they fail are taken out of `built`. See `ProbeOptions` for `is_brief`.
Probed probe(Session& session, Built& built, TestChoice choice, bool is_brief = false);
/// For tests that have been probed, but are to run in another way.
Probed probe_again(Session& session, const Built& built, const TestChoice& choice);

/// No stage of a usual run: a work copy without assay's hooks, to check the shared build against.
struct PlainBuild {
  std::unique_ptr<Workspace> workspace;
  TestSet tests;
};

/// Refuses unless the tests pass there.
PlainBuild build_plainly(Session& session, const Built& built, const TestChoice& choice);

/// From now on a test that reads the sources there sees no mutant in them, as in the shared build.
void hide_mutants_from_readers(PlainBuild& plain, const Probed& probed);

/// For a workflow that only learns as it goes whether it needs the build.
class BuildOnDemand {
public:
  BuildOnDemand(Session& session, Planned planned)
      : session_(session), planned_(std::move(planned)) {}

  /// The first call of `built` invalidates the reference.
  const Planned& planned() const { return built_ ? *built_ : planned_; }
  Built& built() { return built_ ? *built_ : built_.emplace(build(session_, std::move(planned_))); }

private:
  Session& session_;
  Planned planned_;
  std::optional<Built> built_;
};

} // namespace assay
