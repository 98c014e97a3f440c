#include "rewrite/syntax/purity.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>

namespace assay {
namespace {

using namespace clang;

/// Ends recursion, and keeps an infection test from repeating a deep chain of calls.
constexpr int deepest_call = 5;

bool is_pure_at(const Stmt* node, int depth);

bool is_pure_function(const FunctionDecl* function, int depth) {
  if (function == nullptr || function->isNoReturn()) {
    return false;
  }
  // Check a visible body even if it is declared pure: if it recursed, infection tests that repeat
  // each call would take exponential time.
  const bool is_declared_pure = function->hasAttr<ConstAttr>() || function->hasAttr<PureAttr>();
  if (function->isTrivial() || (is_declared_pure && !function->hasBody())) {
    return true;
  }
  const auto* method = dyn_cast<CXXMethodDecl>(function);
  const FunctionDecl* definition = nullptr;
  if (depth >= deepest_call || (method != nullptr && method->isVirtual()) ||
      function->getBody(definition) == nullptr) {
    return false;
  }
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(definition)) {
    for (const CXXCtorInitializer* initialiser : constructor->inits()) {
      if (!is_pure_at(initialiser->getInit(), depth + 1)) {
        return false;
      }
    }
  }
  return is_pure_at(definition->getBody(), depth + 1);
}

bool is_pure_call(const CallExpr& call, int depth) {
  const auto* as_operator = dyn_cast<CXXOperatorCallExpr>(&call);
  const auto* method = dyn_cast_or_null<CXXMethodDecl>(call.getDirectCallee());
  const bool assigns = (as_operator != nullptr && as_operator->isAssignmentOp()) ||
                       (method != nullptr && method->getOverloadedOperator() == OO_Equal);
  return !assigns && is_pure_function(call.getDirectCallee(), depth);
}

bool declares_only_plain_locals(const DeclStmt& statement) {
  return llvm::all_of(statement.decls(), [](const Decl* declared) {
    const auto* variable = dyn_cast<VarDecl>(declared);
    return variable == nullptr ||
           (variable->hasLocalStorage() && !variable->hasAttr<CleanupAttr>() &&
            variable->needsDestruction(variable->getASTContext()) == QualType::DK_none);
  });
}

/// Whether the node itself is pure. Its children are not looked at.
bool is_pure_alone(const Stmt& node, int depth) {
  if (const auto* value = dyn_cast<Expr>(&node)) {
    const QualType type = value->getType();
    if (type.isNull() || value->isTypeDependent() || type.isVolatileQualified() ||
        type->isAtomicType()) {
      return false;
    }
  }
  if (const auto* call = dyn_cast<CallExpr>(&node)) {
    return is_pure_call(*call, depth);
  }
  if (const auto* construction = dyn_cast<CXXConstructExpr>(&node)) {
    return is_pure_function(construction->getConstructor(), depth);
  }
  if (const auto* unary = dyn_cast<UnaryOperator>(&node)) {
    return !unary->isIncrementDecrementOp();
  }
  if (const auto* binary = dyn_cast<BinaryOperator>(&node)) {
    return !binary->isAssignmentOp();
  }
  if (const auto* argument = dyn_cast<CXXDefaultArgExpr>(&node)) {
    return is_pure_at(argument->getExpr(), depth);
  }
  if (const auto* declaration = dyn_cast<DeclStmt>(&node)) {
    return declares_only_plain_locals(*declaration);
  }
  if (isa<CastExpr>(node)) {
    return !isa<CXXDynamicCastExpr>(node);
  }
  const bool is_plain_statement =
      isa<CompoundStmt, ReturnStmt, IfStmt, DoStmt, NullStmt, SwitchStmt, SwitchCase>(node);
  return (depth > 0 && is_plain_statement) ||
         isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, StringLiteral, CXXBoolLiteralExpr,
             CXXNullPtrLiteralExpr, GNUNullExpr, DeclRefExpr, MemberExpr, ArraySubscriptExpr,
             ParenExpr, ConditionalOperator, UnaryExprOrTypeTraitExpr, CXXThisExpr, FullExpr,
             MaterializeTemporaryExpr, SubstNonTypeTemplateParmExpr, CXXScalarValueInitExpr,
             InitListExpr, ImplicitValueInitExpr, CXXRewrittenBinaryOperator>(node);
}

bool is_pure_at(const Stmt* node, int depth) {
  return node == nullptr ||
         !any_node(*node, [&](const Stmt& part) { return !is_pure_alone(part, depth); });
}

} // namespace

bool is_pure(const Stmt& node) {
  return is_pure_at(&node, 0);
}

bool any_node(const Stmt& node, llvm::function_ref<bool(const Stmt&)> holds) {
  return holds(node) || llvm::any_of(node.children(), [&](const Stmt* child) {
           return child != nullptr && any_node(*child, holds);
         });
}

bool has_constant_initialiser(const VarDecl& variable) {
  const ASTContext& ast = variable.getASTContext();
  if (!variable.hasInit() || isa<ParmVarDecl>(variable)) {
    return false;
  }
  if (variable.isConstexpr()) {
    return true;
  }
  if (!ast.getLangOpts().CPlusPlus) {
    return variable.hasGlobalStorage();
  }
  if (variable.getInit()->isValueDependent() || variable.getType()->isDependentType()) {
    return variable.isStaticDataMember();
  }
  return variable.hasGlobalStorage() ? variable.hasConstantInitialization()
                                     : variable.isUsableInConstantExpressions(ast);
}

} // namespace assay
