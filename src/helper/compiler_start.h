// How the shim starts the real compiler. Both functions give its exit status.
#pragma once

#include "helper/compiler_line.h"

namespace assay {

/// The compiler keeps the shim's streams, process group and job server.
int run_and_wait(std::vector<std::string> argv);

/// For code with hooks, over which an optimiser can take minutes where it plainly takes a second. A
/// source that has very many, or that turns out to be that slow, is optimised less.
int compile_in_good_time(std::vector<std::string> argv, const CompilerLine& line, bool is_clang);

} // namespace assay
