// Recognises a project's own assertions by what they do: on a mismatch they report or count a
// failure.
#pragma once

#include <clang/AST/Expr.h>

#include <optional>
#include <string>

namespace assay::inspect {

/// Whether a variable of this name counts or notes failures.
bool is_failure_name(std::string_view name);

/// Whether it prints a text that tells of a failure.
bool prints_failure(const clang::CallExpr& call);

/// The parameter of a function such as `check(int ok, const char* what)`, which reports a failure
/// just if that is false.
std::optional<unsigned> checked_parameter(const clang::FunctionDecl& function);

/// The same in every unit that declares the function.
std::string parameter_key(const clang::FunctionDecl& function, unsigned parameter);

/// Whether all that it returns is new memory or an address, so that null reports no failure of
/// its own.
bool is_never_null(const clang::FunctionDecl& definition);

} // namespace assay::inspect
