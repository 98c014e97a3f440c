// The result of `assay fuzz`.
#pragma once

#include "model/fuzz_result.h"
#include "support/console.h"
#include "support/json.h"

namespace assay {

std::string render_fuzzing(const std::vector<FuzzResult>& campaigns, const Style& style);

/// The totals and all failures, and then each campaign by itself.
OrderedJson json_of_fuzzing(const std::vector<FuzzResult>& campaigns);

} // namespace assay
