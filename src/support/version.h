#pragma once

namespace assay {

/// "0.1.0"
const char* assay_version();

} // namespace assay
