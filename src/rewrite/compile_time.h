#pragma once

#include "rewrite/recorder.h"

namespace assay {

/// Records what a run-time switch cannot reach: the functions that the compiler itself may
/// evaluate, and for each named constant, where it is read and whether it must stay constant.
/// It looks at all of the project's code, since a test can do either.
void find_compile_time_uses(clang::ASTContext& ast, Recorder& recorder);

} // namespace assay
