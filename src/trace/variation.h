// Finds where the screenshots of passing runs differ from each other. Only there may a new run
// differ: by its looks alone, a price that has changed cannot be told from a clock that has ticked.
#pragma once

#include "trace/box.h"
#include "trace/trace.h"

#include <map>

namespace assay::trace {

/// By the bytes of each picture in `traces`, which must outlive it.
using Variation = std::map<std::string_view, std::vector<Box>>;

Variation variation_among(const std::vector<Trace>& traces);

} // namespace assay::trace
