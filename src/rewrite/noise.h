// The filters for code whose mutants nobody would write a test for.
#pragma once

#include "model/settings.h"

#include <clang/AST/Stmt.h>

#include <string>

namespace assay {

/// "logging", "assertion" or "capacity hint" for a function or a macro of that name; else empty.
std::string noise_by_name(const std::string& name, const MutationSettings& settings);

/// The filter that matches all that the statement does, or nothing. An `if` or a block that holds
/// only noise is noise itself.
std::string noise_in(const clang::Stmt& statement, const clang::ASTContext& ast,
                     const MutationSettings& settings);

} // namespace assay
