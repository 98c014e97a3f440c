// Runs the survivors once more, in a build with sanitizers. That changes no verdict, since the
// project's own tests do not run so.
#pragma once

#include "workflows/decider.h"

namespace assay {

/// Whether the project's own flags hold AddressSanitizer.
bool has_own_sanitizer(const Built& built);

/// By position in the plan. It leaves out a survivor that it can say nothing of, and warns if that
/// is because the build or a test does not work with sanitizers.
std::map<std::size_t, SanitizedRun> run_sanitized(Session& session, const Probed& probed,
                                                  const Verdicts& verdicts);

} // namespace assay
