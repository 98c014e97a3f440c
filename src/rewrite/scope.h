#pragma once

#include "rewrite/findings.h"
#include "rewrite/syntax/source_text.h"

#include <clang/AST/Decl.h>

namespace assay {

/// The function or the initialiser that some code belongs to.
struct Scope {
  const clang::FunctionDecl* function = nullptr;
  std::string name;
  std::string signature; ///< As written, so the same for every instantiation and every machine.
  bool is_pattern = false;
  bool in_constexpr = false;
  bool expressions_only = false;
  bool shares_state = false;
};

/// Without template arguments, and without namespaces that are inline or have no name.
std::string qualified_name(const clang::NamedDecl& declaration);

/// Of a function's definition, or of a variable or a field outside functions.
Scope scope_of(const clang::DeclaratorDecl& declaration, const SourceText& source);

/// A lambda goes by the name of what it is written in.
Scope scope_of_lambda(const clang::FunctionDecl& call, const Scope& outer,
                      const SourceText& source);

} // namespace assay
