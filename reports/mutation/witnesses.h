// The result of `assay witness`.
#pragma once

#include "model/witness_result.h"
#include "support/console.h"
#include "support/json.h"

namespace assay {

/// It shows the tests, unless they went to the file `output`.
std::string render_witnesses(const WitnessResult& result, const std::string& output,
                             const Style& style);

OrderedJson json_of_witnesses(const WitnessResult& result);

} // namespace assay
