// Whose code a declaration is, and what follows from that.
#pragma once

#include "inspect/term.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>

#include <functional>
#include <map>

namespace assay::inspect {

struct ProjectFiles {
  std::function<std::string(clang::FileID)> name_of; ///< Empty for a file outside the project.
  const std::set<std::string>& tests;
  const std::set<std::string>& vendored;
  /// If the project is nothing but tests, the functions beside them are what they test.
  bool has_code = true;
};

enum class Owner { library, framework, test, code };

class Provenance {
public:
  Provenance(const clang::ASTContext& ast, const ProjectFiles& files) : ast_(ast), files_(files) {}

  clang::FileID file_of(clang::SourceLocation location) const;
  std::string name_of(clang::SourceLocation location) const {
    return files_.name_of(file_of(location));
  }

  Owner owner_of(clang::SourceLocation location);
  Owner owner_of(const clang::Decl& declaration);
  bool has_code() const { return files_.has_code; }

  /// The type, what it points to, or one of its template arguments.
  bool involves(clang::QualType type, Owner owner);
  TypeFacts facts_of(clang::QualType type);

private:
  const clang::ASTContext& ast_;
  const ProjectFiles& files_;
  std::map<clang::FileID, Owner> by_file_;
};

/// Whether a function of the standard library depends on nothing but its arguments and its object.
bool is_pure(const clang::FunctionDecl& function);

/// Its value, if the compiler knows it.
std::optional<Number> number_of(const clang::Expr& expression, const clang::ASTContext& ast);

/// Whether MOCK_METHOD declared it.
bool is_mocked(const clang::FunctionDecl& function);

/// Without qualifiers. A constructor has the name of its class.
std::string plain_name(const clang::NamedDecl& declaration);

/// The same in every unit that declares the function.
std::string linkage_key(const clang::FunctionDecl& function);

} // namespace assay::inspect
