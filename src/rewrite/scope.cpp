#include "rewrite/scope.h"

#include "rewrite/syntax/purity.h"

#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>

namespace assay {
namespace {

using namespace clang;

const FunctionDecl& as_written(const FunctionDecl& function) {
  const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  return pattern != nullptr ? *pattern : function;
}

std::string own_name(const NamedDecl& declaration) {
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(declaration)) {
    const auto* record = cast<CXXRecordDecl>(declaration.getDeclContext());
    return (isa<CXXDestructorDecl>(declaration) ? "~" : "") + record->getNameAsString();
  }
  const auto* function = dyn_cast<FunctionDecl>(&declaration);
  return (function != nullptr ? as_written(*function) : declaration).getNameAsString();
}

/// The parameters and qualifiers, which tell overloads apart.
std::string signature_of(const FunctionDecl& function, const SourceText& source) {
  const FunctionDecl& written = as_written(function);
  std::string signature;
  for (const ParmVarDecl* parameter : written.parameters()) {
    const TypeSourceInfo* type = parameter->getTypeSourceInfo();
    const auto range =
        type != nullptr ? source.range(type->getTypeLoc().getSourceRange()) : std::nullopt;
    signature += (range ? source.without_layout(source.text(*range)) : "") + ",";
  }
  if (const auto* method = dyn_cast<CXXMethodDecl>(&written)) {
    signature += method->getMethodQualifiers().getAsString();
  }
  return signature;
}

bool names_shared_variable(const Stmt& node) {
  const auto* name = dyn_cast<DeclRefExpr>(&node);
  const auto* variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  if (variable == nullptr || !variable->hasGlobalStorage()) {
    return false;
  }
  const ASTContext& ast = variable->getASTContext();
  return !variable->getType().getNonReferenceType().isConstant(ast) &&
         !ast.getSourceManager().isInSystemHeader(variable->getLocation());
}

} // namespace

std::string qualified_name(const NamedDecl& declaration) {
  std::string name = own_name(declaration);
  for (const DeclContext* outer = declaration.getDeclContext(); outer != nullptr;
       outer = outer->getParent()) {
    const auto* named = dyn_cast<NamedDecl>(outer);
    if (named != nullptr && named->getDeclName() && !outer->isInlineNamespace()) {
      name.insert(0, own_name(*named) + "::");
    }
  }
  return name;
}

Scope scope_of(const DeclaratorDecl& declaration, const SourceText& source) {
  Scope scope{.name = qualified_name(declaration), .is_pattern = declaration.isTemplated()};
  const auto* function = dyn_cast<FunctionDecl>(&declaration);
  if (function == nullptr) {
    scope.in_constexpr = isa<FieldDecl>(declaration); // Any constexpr constructor would use it.
    return scope;
  }
  scope.function = function;
  scope.signature = signature_of(*function, source);
  scope.in_constexpr = function->isConstexpr();
  scope.expressions_only =
      scope.in_constexpr && !function->getASTContext().getLangOpts().CPlusPlus14;
  scope.shares_state = function->doesThisDeclarationHaveABody() && function->getBody() != nullptr &&
                       any_node(*function->getBody(), names_shared_variable);
  return scope;
}

Scope scope_of_lambda(const FunctionDecl& call, const Scope& outer, const SourceText& source) {
  Scope scope = scope_of(call, source);
  scope.name = outer.name;
  scope.signature = outer.signature;
  // Whether a lambda is constexpr is not declared, and compilers may disagree.
  scope.in_constexpr = call.getASTContext().getLangOpts().CPlusPlus17;
  return scope;
}

} // namespace assay
