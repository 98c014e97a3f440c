// Removes a call, an assignment, `break`, `continue` or `throw`.
#include "mutators/mutator.h"
#include "rewrite/syntax/purity.h"

#include <clang/AST/StmtCXX.h>

namespace assay {
namespace {

using namespace clang;

bool is_loop(const Stmt* statement) {
  return isa_and_nonnull<WhileStmt, DoStmt, ForStmt, CXXForRangeStmt>(statement);
}

/// Without the statement, control would run on to the end of this ancestor, and no further.
const Stmt* construct_ended_by(const Site& site, const Stmt& statement, bool through_switch) {
  const Stmt* ended = &statement;
  for (const Stmt* ancestor : llvm::reverse(site.ancestors)) {
    const auto* block = dyn_cast<CompoundStmt>(ancestor);
    if (block != nullptr && block->body_back() != ended) {
      break;
    }
    ended = ancestor;
    if (is_loop(ancestor) || (isa<SwitchStmt>(ancestor) && !through_switch)) {
      break;
    }
  }
  return ended;
}

const Expr& without_void_cast(const Expr& expression) {
  const auto* cast = dyn_cast<ExplicitCastExpr>(&bare(expression));
  return cast != nullptr && cast->getType()->isVoidType() ? bare(*cast->getSubExpr())
                                                          : bare(expression);
}

/// Without this statement, a non-void or `noreturn` function runs off its end, which is undefined.
bool keeps_function_from_ending(const Site& site, const Stmt& statement, const Expr& effect) {
  const auto* call = dyn_cast<CallExpr>(&effect);
  const FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  const bool leaves = isa<CXXThrowExpr>(effect) || (callee != nullptr && callee->isNoReturn());
  return leaves && site.function != nullptr &&
         (!site.function->getReturnType()->isVoidType() || site.function->isNoReturn()) &&
         construct_ended_by(site, statement, true) == site.function->getBody();
}

const VarDecl* assigned_variable(const Stmt* statement) {
  const auto* assignment = dyn_cast_or_null<BinaryOperator>(statement);
  if (assignment == nullptr || assignment->getOpcode() != BO_Assign) {
    return nullptr;
  }
  const auto* target = dyn_cast<DeclRefExpr>(&bare(*assignment->getLHS()));
  return target != nullptr ? dyn_cast<VarDecl>(target->getDecl()) : nullptr;
}

/// Without this statement, a local variable may be read uninitialised, which is undefined.
bool gives_first_value(const Site& site, const Stmt& statement) {
  const VarDecl* variable = assigned_variable(&statement);
  if (variable == nullptr || !variable->hasLocalStorage() || variable->hasInit() ||
      isa<ParmVarDecl>(variable)) {
    return false;
  }
  for (const Stmt* ancestor : site.ancestors) {
    for (const Stmt* earlier : ancestor->children()) {
      if (earlier == &statement || llvm::is_contained(site.ancestors, earlier)) {
        break;
      }
      if (isa<CompoundStmt>(ancestor) && assigned_variable(earlier) == variable) {
        return false;
      }
    }
  }
  return true;
}

bool has_effect_worth_removing(const Expr& effect) {
  if (const auto* call = dyn_cast<CallExpr>(&effect)) {
    const FunctionDecl* callee = call->getDirectCallee();
    const std::string name = callee != nullptr ? callee->getNameAsString() : "";
    return !is_pure(effect) && !name.starts_with("__builtin_va_") &&
           name != "__builtin_unreachable";
  }
  const auto* binary = dyn_cast<BinaryOperator>(&effect);
  const auto* unary = dyn_cast<UnaryOperator>(&effect);
  return (binary != nullptr && binary->isAssignmentOp()) ||
         (unary != nullptr && unary->isIncrementDecrementOp()) ||
         isa<CXXThrowExpr, CXXDeleteExpr, AtomicExpr, CoroutineSuspendExpr>(effect);
}

bool is_removable(const Site& site, const Stmt& statement) {
  if (isa<BreakStmt>(statement)) {
    return !isa<SwitchStmt>(construct_ended_by(site, statement, false));
  }
  if (isa<ContinueStmt>(statement)) {
    return !is_loop(construct_ended_by(site, statement, true));
  }
  if (isa<DoStmt>(statement)) {
    return statement.getBeginLoc().isMacroID(); // A macro that stands for a call.
  }
  const auto* expression = dyn_cast<Expr>(&statement);
  // The last statement of `({ … })` is its value.
  const auto count = site.ancestors.size();
  if (expression == nullptr || (count >= 2 && isa<StmtExpr>(site.ancestors[count - 2]))) {
    return false;
  }
  const Expr& effect = without_void_cast(*expression);
  return has_effect_worth_removing(effect) &&
         !keeps_function_from_ending(site, statement, effect) &&
         !gives_first_value(site, statement);
}

void mutate_statement(Site& site, const Stmt& statement, Range start) {
  const auto range = site.source.range(statement);
  if (!range || range->span.begin != start.span.begin || !is_removable(site, statement) ||
      site.source.has_directive(*range)) {
    return;
  }
  // In C, an `else` is a block of its own, and a compound literal would die at its end.
  const bool makes_object =
      !site.is_cpp() && isa<Expr>(statement) &&
      any_node(statement, [](const Stmt& node) { return isa<CompoundLiteralExpr>(node); });
  site.offer(*range, "",
             makes_object ? Hook{.form = HookForm::value, .span = range->span, .code = "(void)0"}
                          : Hook{.form = HookForm::prefix, .span = start.span});
}

} // namespace

const Mutator mutators::statement{.name = "statement", .statement = mutate_statement};

} // namespace assay
