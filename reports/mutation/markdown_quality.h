// The Markdown report's sections on the tests themselves. Each is empty if there is nothing to say.
#pragma once

#include "model/result.h"
#include "model/scoring_change.h"

namespace assay::markdown {

std::string section_on_scoring_changes(const std::optional<ScoringChanges>& scoring_changes);
std::string section_on_suites(const RunResult& result);
std::string section_on_assertions(const RunResult& result);
std::string section_on_worth(const RunResult& result);

} // namespace assay::markdown
