// From passing runs to their essential states, after Sharma, Mittal and Hu (arXiv 2605.03159).
#pragma once

#include "trace/classifier.h"

namespace assay::trace {

/// The states, in order, that dominate success once the runs' equal states are merged.
Path essential_states(const std::vector<Path>& runs);

/// `model` brings the settings, and any answers that a judge has given before.
Model learn(Model model, const std::vector<Trace>& traces, const Judge& judge,
            std::vector<std::string>& warnings);

} // namespace assay::trace
