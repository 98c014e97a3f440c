#pragma once

#include "rewrite/recorder.h"

#include <clang/Lex/Preprocessor.h>

namespace assay {

/// Records what only the preprocessor sees: the files that are read, the uses of noisy macros,
/// and the arguments that are turned into strings or pasted.
void watch_macros(clang::Preprocessor& preprocessor, Recorder& recorder);

} // namespace assay
