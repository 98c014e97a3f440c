#include "rewrite/syntax/operation.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>

namespace assay {
namespace {

using namespace clang;

Operation of_call(const CXXOperatorCallExpr& call) {
  const OperatorKind kind = call.getOperator();
  // A postfix `++` has a second argument that nobody wrote.
  const bool is_binary = call.getNumArgs() == 2 && kind != OO_PlusPlus && kind != OO_MinusMinus;
  return {&call,
          kind,
          call.getOperatorLoc(),
          call.getArg(0),
          is_binary ? call.getArg(1) : nullptr,
          call.getDirectCallee()};
}

Operation of_rewritten(const CXXRewrittenBinaryOperator& rewritten) {
  const auto form = rewritten.getDecomposedForm();
  const auto* call = dyn_cast<CallExpr>(form.InnerBinOp);
  return {&rewritten,
          BinaryOperator::getOverloadedOperator(form.Opcode),
          rewritten.getOperatorLoc(),
          form.LHS,
          form.RHS,
          call != nullptr ? call->getDirectCallee() : nullptr};
}

/// For a template, the signature with its parameters unsubstituted.
const FunctionDecl& as_declared(const FunctionDecl& function) {
  const FunctionTemplateDecl* primary = function.getPrimaryTemplate();
  return primary != nullptr ? *primary->getTemplatedDecl() : function;
}

bool is_interchangeable(const FunctionDecl& used, const FunctionDecl& other) {
  return !other.isDeleted() && other.getAccess() == used.getAccess() &&
         used.getASTContext().hasSameFunctionTypeIgnoringExceptionSpec(used.getType(),
                                                                       other.getType());
}

/// Outside templates, an operator that is declared further down cannot be called yet.
bool is_visible_at(const FunctionDecl& function, SourceLocation use) {
  const SourceManager& sources = function.getASTContext().getSourceManager();
  const FunctionDecl* first = function.getFirstDecl();
  return first->getLexicalDeclContext()->isRecord() ||
         sources.isBeforeInTranslationUnit(first->getLocation(), use);
}

} // namespace

std::optional<Operation> operation_of(const Expr& expression) {
  if (const auto* binary = dyn_cast<BinaryOperator>(&expression)) {
    return Operation{binary, BinaryOperator::getOverloadedOperator(binary->getOpcode()),
                     binary->getOperatorLoc(), binary->getLHS(), binary->getRHS()};
  }
  if (const auto* unary = dyn_cast<UnaryOperator>(&expression)) {
    return Operation{unary, UnaryOperator::getOverloadedOperator(unary->getOpcode()),
                     unary->getOperatorLoc(), unary->getSubExpr()};
  }
  if (const auto* call = dyn_cast<CXXOperatorCallExpr>(&expression)) {
    const OperatorKind kind = call->getOperator();
    if (kind != OO_Call && kind != OO_Subscript && kind != OO_Arrow) {
      return of_call(*call);
    }
  }
  if (const auto* rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&expression)) {
    return of_rewritten(*rewritten);
  }
  return std::nullopt;
}

bool has_sibling_overload(const Operation& operation, OperatorKind other) {
  const FunctionDecl& used = as_declared(*operation.overload);
  ASTContext& ast = used.getASTContext();
  const OperatorKind own = used.getOverloadedOperator();
  // C++20 derives the orderings from `<=>`, and `!=` from `==`.
  if (own == OO_Spaceship || (own == OO_EqualEqual && ast.getLangOpts().CPlusPlus20 &&
                              used.getReturnType()->isBooleanType())) {
    return true;
  }
  const auto siblings = used.getDeclContext()->getRedeclContext()->lookup(
      ast.DeclarationNames.getCXXOperatorName(other));
  return llvm::any_of(siblings, [&](const NamedDecl* sibling) {
    const FunctionDecl* function = sibling->getUnderlyingDecl()->getAsFunction();
    return function != nullptr && is_interchangeable(used, *function) &&
           is_visible_at(*function, operation.token);
  });
}

const Expr& as_written(const Expr& expression) {
  const Expr* inner = expression.IgnoreImplicit();
  if (isa<ParenExpr>(inner)) {
    return *inner;
  }
  // Implicit constructors and conversion functions cover the same tokens as what they convert.
  for (const Stmt* child : inner->children()) {
    const auto* part = dyn_cast_or_null<Expr>(child);
    if (part != nullptr && isa<CXXConstructExpr, CXXMemberCallExpr, MemberExpr>(inner) &&
        !isa<CXXTemporaryObjectExpr>(inner) && !part->IgnoreImplicit()->isImplicitCXXThis() &&
        part->getSourceRange() == inner->getSourceRange()) {
      return as_written(*part);
    }
  }
  return *inner;
}

const Expr& bare(const Expr& expression) {
  const Expr& written = as_written(expression);
  const auto* parentheses = dyn_cast<ParenExpr>(&written);
  return parentheses != nullptr ? bare(*parentheses->getSubExpr()) : written;
}

std::optional<llvm::APSInt> constant_value(const Expr& expression, const ASTContext& ast) {
  if (expression.isValueDependent() || expression.getType().isNull() ||
      !expression.getType()->isIntegralOrUnscopedEnumerationType()) {
    return std::nullopt;
  }
  return expression.getIntegerConstantExpr(ast);
}

} // namespace assay
