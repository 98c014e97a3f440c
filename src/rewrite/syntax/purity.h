#pragma once

#include <clang/AST/ExprCXX.h>

namespace assay {

/// Whether evaluating this once more, or not at all, is sure to change nothing. It looks into the
/// bodies of small functions, since most of C++'s accessors are calls.
bool is_pure(const clang::Stmt& node);

/// Whether `holds` is true of the node or of any node below it.
bool any_node(const clang::Stmt& node, llvm::function_ref<bool(const clang::Stmt&)> holds);

/// Whether the compiler, not the program, computes this variable's first value.
bool has_constant_initialiser(const clang::VarDecl& variable);

} // namespace assay
