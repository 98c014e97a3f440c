#pragma once

#include "model/unit.h"

#include <clang/Lex/Preprocessor.h>

namespace assay {

/// Makes the parser answer `#ifdef __clang__` and `#if __GNUC__ >= 9` in the user's files as the
/// user's compiler would, so that the code that is mutated is the code that is compiled. System
/// headers go on seeing Clang, since for GCC they use features that Clang lacks.
void emulate_compiler(const CompilerIdentity& compiler, clang::Preprocessor& preprocessor);

} // namespace assay
