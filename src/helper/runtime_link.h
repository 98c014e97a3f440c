// Compiles the parts of assay's runtime for the machine that a link is for, and adds them to it.
#pragma once

#include "helper/compiler_line.h"

namespace assay {

void add_runtime(std::vector<std::string>& argv, const CompilerLine& line, const fs::path& tools);

/// Such a target has little memory, so its table is only as large as the build's own.
void add_bare_metal_runtime(std::vector<std::string>& argv, const CompilerLine& line,
                            const fs::path& tools);

/// The further words of a link that names Unity, CMocka or Check: see src/runtime/cases/. They go
/// into a plain build too, where a filter or a quarantine must hold as well.
std::vector<std::string> case_choosers_for(const std::string& compiler, const CompilerLine& line,
                                           const fs::path& tools);

} // namespace assay
