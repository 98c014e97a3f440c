#pragma once

#include "model/test_command.h"
#include "support/files.h"

namespace assay {

/// What the command's trace model holds against its run. Empty if nothing. `file` is the content of
/// its results file, and `folder` is where that really is.
std::string breach_of_trace_model(const TestCommand& command, std::string_view output,
                                  const std::string& file, const fs::path& folder);

} // namespace assay
