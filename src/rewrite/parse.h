#pragma once

#include "rewrite/findings.h"
#include "rewrite/planner.h"

namespace assay {

struct ParsedUnit {
  Findings findings;
  std::optional<ParseFailure> failure;
};

/// Safe to call from several threads at once.
ParsedUnit parse_unit(const Unit& unit, const PlanInput& input);

} // namespace assay
