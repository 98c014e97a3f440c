// The filters for code whose mutants nobody would write a test for.
#pragma once

#include "rewrite/noise_names.h"

#include <clang/AST/Stmt.h>

#include <string>

namespace assay {

/// The filter that matches all that the statement does, or nothing. An `if` or a block that holds
/// only noise is noise itself.
std::string noise_in(const clang::Stmt& statement, const clang::ASTContext& ast,
                     const MutationSettings& settings);

} // namespace assay
