#include "rewrite/coverage_hooks.h"

#include "rewrite/syntax/operation.h"
#include "support/text.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/StmtCXX.h>

#include <array>

namespace assay {
namespace {

using namespace clang;

bool is_label(const Stmt& statement) {
  return isa<SwitchCase, LabelStmt>(statement);
}

/// The outermost of the labels on this statement, or the statement itself; and what holds that.
std::pair<const Stmt*, const Stmt*> with_labels(const Site& site, const Stmt& statement) {
  const Stmt* labelled = &statement;
  for (const Stmt* ancestor : llvm::reverse(site.ancestors)) {
    if (!is_label(*ancestor)) {
      return {labelled, ancestor};
    }
    labelled = ancestor;
  }
  return {labelled, nullptr};
}

bool begins_line(const Site& site, const Stmt& statement, Range start) {
  const auto label = site.source.token(with_labels(site, statement).first->getBeginLoc());
  const auto is_first = [&](Range place) {
    const std::string_view before = trim(site.source.line_before(place));
    return before.empty() || before == "else" || before == "{";
  };
  const bool label_is_on_same_line =
      label && label->file == start.file && label->span.begin < start.span.begin &&
      !contains(site.source.text({start.file, {label->span.begin, start.span.begin}}), "\n");
  return is_first(label_is_on_same_line ? *label : start);
}

bool does_something(const Stmt& statement) {
  if (const auto* declarations = dyn_cast<DeclStmt>(&statement)) {
    return llvm::any_of(declarations->decls(), [](const Decl* declared) {
      const auto* variable = dyn_cast<VarDecl>(declared);
      return variable != nullptr && variable->hasInit() && !variable->isConstexpr();
    });
  }
  if (isa<CompoundStmt>(statement)) {
    return statement.getBeginLoc().isMacroID();
  }
  return !isa<NullStmt, AttributedStmt>(statement) && !is_label(statement);
}

bool is_loop_body(const Site& site, const Stmt& statement) {
  const Stmt* parent = site.parent();
  return isa_and_nonnull<WhileStmt, DoStmt, ForStmt, CXXForRangeStmt>(parent) &&
         !is_label(statement);
}

/// `return x` becomes `return (hook, x)`, which breaks braces, a null `0` and an implicit move.
bool can_follow_comma(const Expr& returned) {
  const Expr& value = bare(returned);
  const auto* construction = dyn_cast<CXXConstructExpr>(&value);
  const bool is_braced = construction != nullptr && construction->isListInitialization() &&
                         !isa<CXXTemporaryObjectExpr>(construction);
  const bool may_be_null =
      isa<IntegerLiteral, GNUNullExpr>(value) && !returned.getType()->isArithmeticType();
  const bool may_be_moved = isa<DeclRefExpr>(value) && value.getType()->isRecordType() &&
                            !value.getType().isConstQualified();
  return !is_braced && !isa<InitListExpr>(value) && !may_be_null && !may_be_moved;
}

std::vector<Hook> hooks_in_return(const Site& site, const Stmt& statement) {
  const auto* as_return = dyn_cast<ReturnStmt>(&statement);
  const Expr* returned = as_return != nullptr ? as_return->getRetValue() : nullptr;
  const auto range = returned != nullptr ? site.source.range(*returned) : std::nullopt;
  if (!range || !can_follow_comma(*returned) || site.source.has_directive(*range)) {
    return {};
  }
  return {
      {.role = HookRole::line, .form = HookForm::value, .span = range->span, .counts_line = true}};
}

bool is_built_in_logic(const Expr& expression) {
  const Expr& value = bare(expression);
  if (const auto* negation = dyn_cast<UnaryOperator>(&value)) {
    return negation->getOpcode() == UO_LNot && is_built_in_logic(*negation->getSubExpr());
  }
  const auto* binary = dyn_cast<BinaryOperator>(&value);
  return binary != nullptr && binary->isLogicalOp();
}

} // namespace

std::vector<Hook> hooks_for_body(const Site& site, const CompoundStmt& body) {
  const auto brace = site.source.token(body.getLBracLoc());
  if (!brace || site.expressions_only) {
    return {};
  }
  const Span entry = brace->finish().span;
  // A lambda's first line belongs to the statement around it.
  return {{.role = HookRole::step, .form = HookForm::entry, .span = entry},
          {.role = HookRole::line,
           .form = HookForm::entry,
           .span = entry,
           .counts_line = !isLambdaCallOperator(site.function)}};
}

std::vector<Hook> hooks_for_statement(const Site& site, const Stmt& statement, Range start) {
  if (site.expressions_only) {
    return hooks_in_return(site, statement);
  }
  const bool in_block = isa_and_nonnull<CompoundStmt>(with_labels(site, statement).second);
  const HookForm form = in_block ? HookForm::statement : HookForm::prefix;
  std::vector<Hook> coverage_hooks;
  if (is_loop_body(site, statement) || isa<GotoStmt, IndirectGotoStmt>(statement)) {
    coverage_hooks.push_back({.role = HookRole::step, .form = form, .span = start.span});
  }
  const auto* label = dyn_cast_or_null<SwitchCase>(site.parent());
  if (label != nullptr && !isa<SwitchCase>(statement) &&
      site.source.token(label->getKeywordLoc())) {
    coverage_hooks.push_back({.role = HookRole::label, .form = form, .span = start.span});
  }
  if (does_something(statement)) {
    coverage_hooks.push_back({.role = HookRole::line,
                              .form = form,
                              .span = start.span,
                              .counts_line = begins_line(site, statement, start)});
  }
  return coverage_hooks;
}

std::optional<Hook> hook_for_condition(const Site& site, const Expr& condition) {
  const auto range = site.source.range(condition);
  if (!range || is_built_in_logic(condition) || constant_value(condition, site.ast) ||
      condition.getType()->isVectorType() || site.source.has_directive(*range)) {
    return std::nullopt;
  }
  return Hook{.role = HookRole::branch, .form = HookForm::condition, .span = range->span};
}

bool follows_binding_pragma(const SourceText& source, Range start) {
  const std::string_view above = source.line_above(start);
  constexpr std::array binding{"omp", "acc ", "unroll", "ivdep", "loop", "simd", "vector"};
  return above.starts_with('#') && contains(above, "pragma") &&
         trim(source.line_before(start)).empty() &&
         llvm::any_of(binding, [&](std::string_view word) { return contains(above, word); });
}

} // namespace assay
