// One view of `a + b`, whether the operator is built in, overloaded, or rewritten by C++20.
#pragma once

#include <clang/AST/ExprCXX.h>

#include <optional>

namespace assay {

using OperatorKind = clang::OverloadedOperatorKind;

struct Operation {
  const clang::Expr* whole = nullptr;
  OperatorKind kind = clang::OO_None;
  clang::SourceLocation token;
  const clang::Expr* left = nullptr;             ///< Or the only operand.
  const clang::Expr* right = nullptr;            ///< Null for a unary operator.
  const clang::FunctionDecl* overload = nullptr; ///< Null for a built-in operator.

  bool is_binary() const { return right != nullptr; }
  /// In a template that has not been instantiated, where the operands' types are unknown.
  bool is_dependent() const { return whole->isTypeDependent(); }
  bool is_built_in() const { return overload == nullptr && !is_dependent(); }
};

std::optional<Operation> operation_of(const clang::Expr& expression);

/// Whether the class also offers `other` for the same operands, with the same result.
bool has_sibling_overload(const Operation& operation, OperatorKind other);

/// The expression without the nodes that the compiler put around it.
const clang::Expr& as_written(const clang::Expr& expression);
/// Likewise, and without parentheses.
const clang::Expr& bare(const clang::Expr& expression);

/// Its value, if it is an integer that the compiler can work out.
std::optional<llvm::APSInt> constant_value(const clang::Expr& expression,
                                           const clang::ASTContext& ast);

} // namespace assay
