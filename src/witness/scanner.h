#pragma once

#include "rewrite/planner.h"
#include "witness/api.h"

namespace assay::witness {

/// Parses the units. With `includes_sources`, what only a source file declares counts as callable,
/// by a test that includes that file.
Api scan_api(const std::vector<Unit>& units, const PlanInput& input, bool includes_sources,
             Progress& progress);

} // namespace assay::witness
