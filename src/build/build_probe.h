// Finds the mutants that the build itself runs, as in a generator of tables. No switch is on then,
// so only a build of their own can decide them.
#pragma once

#include "build/planning.h"

namespace assay {

/// Before a build. What is known of the other files stays, since an incremental build need not run
/// its generators again.
void watch_build(const Planned& planned, const std::vector<std::string>& rewritten_files);

/// After a build.
void mark_mutants_run_by_build(Planned& planned);

} // namespace assay
