#pragma once

#include "support/files.h"

namespace assay {

/// Whether the project's settings or build files, or a file that they name, start QEMU for a whole
/// ARM system. Only then does its firmware get hooks, which may not fit into a real device.
bool runs_bare_metal_tests(const fs::path& root);

} // namespace assay
