// What each run does to check the fast engine's shortcuts, on a few of the project's own mutants.
#pragma once

#include "build/mutant_build.h"
#include "engine/dispatch.h"
#include "workflows/stages.h"

namespace assay {

/// Has the project's own commands decide some killed and some surviving mutants. If they disagree,
/// it gives the tests as they must be run instead.
std::optional<TestChoice> check_fast_path(Session& session, const Probed& probed,
                                          const Verdicts& verdicts);

/// Those that the probe alone decides, since no test seems to be infected.
Mutants decided_by_probe(const Probed& probed, const Verdicts& verdicts);

/// Builds some of those as edits, and runs the whole suite. Gives one that is detected after all.
std::optional<std::size_t> refute_probe(Session& session, const Probed& probed,
                                        const Mutants& uninfected);

} // namespace assay
