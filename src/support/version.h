#pragma once

namespace assay {

/// The `schema` of every JSON result.
constexpr int json_schema_version = 1;

/// "0.1.0"
const char* assay_version();

} // namespace assay
