// The Markdown report's sections on the tests themselves. Each is empty if there is nothing to say.
#pragma once

#include "model/goalpost.h"
#include "model/result.h"

namespace assay::markdown {

std::string section_on_goalposts(const std::optional<Goalposts>& goalposts);
std::string section_on_suites(const RunResult& result);
std::string section_on_assertions(const RunResult& result);
std::string section_on_worth(const RunResult& result);

} // namespace assay::markdown
