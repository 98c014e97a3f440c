// What `assay show` says of how far a survivor's difference gets.
#pragma once

#include "model/trail.h"
#include "support/json.h"

#include <vector>

namespace assay {

/// A sentence for each step of the way, and then the advice.
std::vector<std::string> describe_trail(const Trail& trail);

OrderedJson json_of(const Trail& trail);

} // namespace assay
