#pragma once

#include "rewrite/recorder.h"

namespace assay {

/// Walks the code of every function and initialiser in the selected files: each template as it
/// is written, and each of its instantiations.
void walk_declarations(const clang::ASTContext& ast, Recorder& recorder);

/// The same for one declaration, such as a class inside a function.
void walk_declaration(const clang::Decl& declaration, Recorder& recorder);

} // namespace assay
