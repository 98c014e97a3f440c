// Recognises a project's own assertions by what they do: on a mismatch they report or count a
// failure.
#pragma once

#include <clang/AST/Expr.h>

#include <optional>
#include <string>

namespace assay::inspect {

/// Whether this variable or field counts or notes failures.
bool is_failure_counter(const clang::Expr& target);

/// Whether it prints a text that tells of a failure.
bool prints_failure(const clang::CallExpr& call);

/// What a function such as `check(int ok)` or `check_equal(int expected, int actual)` asserts.
struct OwnCheck {
  unsigned parameter = 0;
  bool equals_next = false; ///< If not, that parameter is to be true.
};

bool is_named_for_equality(const clang::FunctionDecl& function);

/// Nothing unless the function reports a failure just if such a check fails.
std::optional<OwnCheck> check_made_by(const clang::FunctionDecl& function);

/// The same in every unit that declares the function.
std::string check_key(const clang::FunctionDecl& function, OwnCheck check);

/// Whether all that it returns is new memory or an address, so that null reports no failure of
/// its own.
bool is_never_null(const clang::FunctionDecl& definition);

} // namespace assay::inspect
