#pragma once

#include "model/scenario_settings.h"
#include "support/named_text.h"

#include <vector>

namespace assay::scenario {

/// Reads a Java `.properties` file into those of the settings that are not yet set.
void read_properties(const NamedText& source, ScenarioSettings& settings,
                     std::vector<std::string>& warnings);

} // namespace assay::scenario
