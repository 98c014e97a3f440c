#pragma once

#include "rewrite/recorder.h"

#include <clang/AST/Decl.h>

namespace assay {

/// Visits each site in the code of a function, a variable or a field. It descends only into what
/// the program evaluates: types, template arguments, `case` labels and the like hold no site.
void walk_code(const clang::DeclaratorDecl& declaration, Recorder& recorder);

} // namespace assay
