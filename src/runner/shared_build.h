#pragma once

#include "runner/planning.h"
#include "runner/point_table.h"

namespace assay {

/// Writes every hook into the workspace and builds it. A hook that does not compile is taken out
/// of `points`, and its mutant is marked in the plan as one to build alone.
/// Returns the instrumented text of each file.
std::map<std::string, std::string> build_shared(Workspace& workspace, Survey& survey,
                                                PointTable& points);

} // namespace assay
