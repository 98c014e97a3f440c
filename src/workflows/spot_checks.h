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

/// Builds some of the mutants that no switch has detected as edits, and runs the whole suite. Gives
/// those that are detected after all.
Verdicts detected_as_edits(Session& session, const Probed& probed, const Verdicts& verdicts);

} // namespace assay
