// Where the coverage hooks and the step counters go.
//
// A line counts if a statement or a function's body begins it, and is covered if any statement
// that starts on it ran. By this rule the lines that llvm-cov also counts get the same answer.
#pragma once

#include "rewrite/syntax/site.h"

#include <clang/AST/Stmt.h>

namespace assay {

std::vector<Hook> hooks_for_body(const Site& site, const clang::CompoundStmt& body);
std::vector<Hook> hooks_for_statement(const Site& site, const clang::Stmt& statement, Range start);

/// Nothing for `a && b`, whose operands are conditions of their own.
std::optional<Hook> hook_for_condition(const Site& site, const clang::Expr& condition);

/// A `#pragma` such as OpenMP's applies to the very next statement, so nothing may come between.
bool follows_binding_pragma(const SourceText& source, Range start);

} // namespace assay
