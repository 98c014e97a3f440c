#pragma once

#include "rewrite/findings.h"
#include "rewrite/planner.h"

namespace assay {

/// Turns the findings of all units into the plan: applies the filters, decides how each mutant
/// is switched, and gives it its id.
Plan assemble_plan(Findings findings, const PlanInput& input);

} // namespace assay
