// The result of `assay verify`, as text and as JSON.
#pragma once

#include "model/verification.h"
#include "support/console.h"
#include "support/json.h"

namespace assay {

bool is_sound(const Verification& verification);
std::string render_verification(const Verification& verification, const Style& style);
OrderedJson json_of_verification(const Verification& verification);

} // namespace assay
