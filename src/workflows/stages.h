// The stages that workflows are made of. Each takes the value that the one before it gave:
// `Planned`, `Built`, `Probed`, and then a `Decider`'s verdicts. `run.cpp` shows them in order.
#pragma once

#include "build/shared_build.h"
#include "engine/exposures.h"
#include "execution/test_listing.h"
#include "workflows/session.h"

namespace assay {

Planned plan(Session& session);
/// The same, but it refuses if no mutant counts.
Planned plan_to_score(Session& session);
/// Without the entries of the catalog, so that a stale one is no obstacle.
Planned plan_without_catalog(Session& session);

Built build(Session& session, Planned planned);

/// Some tests of a build, which have all passed without a mutant.
struct Probed {
  const Built& built;
  TestChoice choice;
  TestSet tests;
  Probe probe;

  Exposures exposures() const { return {built.plan(), built.points, probe}; }
};

/// See `ProbeOptions` for `is_brief`.
Probed probe(Session& session, const Built& built, TestChoice choice, bool is_brief = false);
Probed probe(Session& session, Built&& built, TestChoice choice, bool is_brief = false) = delete;

/// A work copy that holds nothing of assay's, and its own list of the same tests.
struct PlainBuild {
  std::unique_ptr<Workspace> workspace;
  TestSet tests;
};

/// Refuses unless the tests pass there.
PlainBuild build_plainly(Session& session, const Built& built, const TestChoice& choice);

/// For a workflow that only learns as it goes whether it needs the build.
class BuildOnDemand {
public:
  BuildOnDemand(Session& session, Planned planned)
      : session_(session), planned_(std::move(planned)) {}

  /// The first call of `built` invalidates the reference.
  const Planned& planned() const { return built_ ? *built_ : planned_; }
  const Built& built() {
    return built_ ? *built_ : built_.emplace(build(session_, std::move(planned_)));
  }

private:
  Session& session_;
  Planned planned_;
  std::optional<Built> built_;
};

} // namespace assay
