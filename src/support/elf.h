#pragma once

#include "support/files.h"

namespace assay {

/// Whether it is a program, a shared library or an object file. Reads only its start.
bool is_elf_file(const fs::path& path);

} // namespace assay
