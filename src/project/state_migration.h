#pragma once

#include "project/project.h"
#include "support/console.h"

namespace assay {

/// `.assay` may be deleted at any time. This moves out of it what release 0.1.0 kept there and what
/// cannot be made again: the ledgers of `assay fuzz`, and tests that `assay witness` replaced.
void rescue_from_state_folder(const Project& project, Console& console);

} // namespace assay
