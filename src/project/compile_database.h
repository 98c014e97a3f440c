#pragma once

#include "helper/compiler_line.h"
#include "model/unit.h"

namespace assay {

/// The units of a compile_commands.json.
std::vector<Unit> read_compile_database(const fs::path& file);

/// The C and C++ files that one run of the compiler compiles.
std::vector<Unit> units_of(const CompilerRun& run);

} // namespace assay
