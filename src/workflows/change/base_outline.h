// Sets what a run has compiled and asserted against what an earlier revision does.
#pragma once

#include "model/outline.h"
#include "model/scoring_change.h"
#include "project/git.h"
#include "support/console.h"

namespace assay {

/// Configures and parses the project as it was at `commit`, in a copy, unless that has been done
/// before. `since` leads from there to the files as they are. Throws what a parse throws.
ProjectOutline outline_at(const std::string& commit, const Patch& since, const Git& git,
                          const fs::path& project, unsigned jobs, Console& console);

/// Code that has dropped out of the build, and macros and sanitizers that have come or gone.
std::vector<ScoringChange> changes_to_build(const ProjectOutline& before,
                                            const ProjectOutline& now);
/// Tests that were deleted, disabled or weakened.
std::vector<ScoringChange> losses_of_tests(const ProjectOutline& before, const ProjectOutline& now);

} // namespace assay
