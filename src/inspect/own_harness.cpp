#include "inspect/own_harness.h"

#include "inspect/provenance.h"
#include "rewrite/syntax/operation.h"
#include "rewrite/syntax/purity.h"
#include "rewrite/syntax/topics.h"
#include "support/glob.h"
#include "support/text.h"

namespace assay::inspect {
namespace {

using namespace clang;

bool reports_failure(const Stmt& node) {
  if (const auto* call = dyn_cast<CallExpr>(&node)) {
    return prints_failure(*call) ||
           any_name_matches({"abort", "exit", "*longjmp", "*fail*"}, called_name(*call));
  }
  const auto* unary = dyn_cast<UnaryOperator>(&node);
  const auto* binary = dyn_cast<BinaryOperator>(&node);
  const ValueDecl* changed = nullptr;
  if (unary != nullptr && unary->isIncrementOp()) {
    changed = named_value(*unary->getSubExpr());
  } else if (binary != nullptr && binary->isAssignmentOp()) {
    changed = named_value(*binary->getLHS());
  }
  return changed != nullptr && is_failure_name(plain_name(*changed));
}

/// For `ok`, `!ok` and `ok == 0`: the parameter, and whether the condition holds if that is true.
std::pair<const ParmVarDecl*, bool> parameter_tested_by(const Expr& condition) {
  const Expr& test = bare(condition);
  const auto* unary = dyn_cast<UnaryOperator>(&test);
  const auto* binary = dyn_cast<BinaryOperator>(&test);
  const auto* zero =
      binary != nullptr ? dyn_cast<IntegerLiteral>(&bare(*binary->getRHS())) : nullptr;
  if (unary != nullptr && unary->getOpcode() == UO_LNot) {
    const auto [parameter, truth] = parameter_tested_by(*unary->getSubExpr());
    return {parameter, !truth};
  }
  if (zero != nullptr && binary->isEqualityOp() && zero->getValue().isZero()) {
    const auto [parameter, truth] = parameter_tested_by(*binary->getLHS());
    return {parameter, truth == (binary->getOpcode() == BO_NE)};
  }
  return {dyn_cast_or_null<ParmVarDecl>(named_value(test)), true};
}

bool has_failure(const Stmt* code) {
  return code != nullptr && any_node(*code, reports_failure);
}

const ParmVarDecl* parameter_checked_in(const CompoundStmt& body) {
  for (const auto* at = body.body_begin(); at != body.body_end(); ++at) {
    const auto* branch = dyn_cast<IfStmt>(*at);
    if (branch == nullptr || branch->getCond() == nullptr) {
      continue;
    }
    const auto [parameter, truth] = parameter_tested_by(*branch->getCond());
    const Stmt* if_true = truth ? branch->getThen() : branch->getElse();
    const Stmt* if_false = truth ? branch->getElse() : branch->getThen();
    const bool returns_if_true = if_true != nullptr && any_node(*if_true, [](const Stmt& node) {
                                   return isa<ReturnStmt>(node);
                                 });
    if (parameter != nullptr && !has_failure(if_true) &&
        (has_failure(if_false) ||
         (returns_if_true && std::any_of(at + 1, body.body_end(), has_failure)))) {
      return parameter;
    }
  }
  return nullptr;
}

/// As a variadic function does, to its twin that takes a `va_list`.
const ParmVarDecl* parameter_passed_to_a_check(const CompoundStmt& body) {
  for (const Stmt* statement : body.body()) {
    const auto* call = dyn_cast<CallExpr>(statement);
    const FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    const auto* inner =
        dyn_cast_or_null<CompoundStmt>(callee != nullptr ? callee->getBody() : nullptr);
    if (const ParmVarDecl* checked = inner != nullptr ? parameter_checked_in(*inner) : nullptr;
        checked != nullptr && checked->getFunctionScopeIndex() < call->getNumArgs()) {
      return dyn_cast_or_null<ParmVarDecl>(
          named_value(*call->getArg(checked->getFunctionScopeIndex())));
    }
  }
  return nullptr;
}

bool is_new_or_address(const Expr& returned) {
  const Expr* value = returned.IgnoreUnlessSpelledInSource()->IgnoreParenCasts();
  const auto* call = dyn_cast<CallExpr>(value);
  const auto* unary = dyn_cast<UnaryOperator>(value);
  return isa<CXXNewExpr, CXXThisExpr, StringLiteral>(value) ||
         (unary != nullptr && unary->getOpcode() == UO_AddrOf) ||
         (call != nullptr &&
          any_name_matches({"malloc", "calloc", "make_unique", "make_shared"}, called_name(*call)));
}

} // namespace

bool is_failure_name(std::string_view name) {
  return any_name_matches({"*fail*", "*err*"}, to_lower(name)) && name != "errno";
}

bool prints_failure(const CallExpr& call) {
  return any_name_matches({"*printf", "*puts"}, called_name(call)) &&
         llvm::any_of(call.arguments(), [](const Expr* argument) {
           const auto* text = dyn_cast<StringLiteral>(&bare(*argument));
           return text != nullptr && any_name_matches({"*fail*", "*not ok*", "*mismatch*"},
                                                      to_lower(text->getBytes()));
         });
}

std::optional<unsigned> checked_parameter(const FunctionDecl& function) {
  const auto* body = dyn_cast_or_null<CompoundStmt>(function.getBody());
  // A helper that loops does more than to check a truth value.
  if (body == nullptr ||
      any_node(*body, [](const Stmt& node) { return isa<ForStmt, WhileStmt>(node); })) {
    return std::nullopt;
  }
  const ParmVarDecl* parameter = parameter_checked_in(*body);
  parameter = parameter != nullptr ? parameter : parameter_passed_to_a_check(*body);
  const bool is_truth =
      parameter != nullptr && (parameter->getType()->isBooleanType() ||
                               parameter->getType()->isSpecificBuiltinType(BuiltinType::Int));
  return is_truth ? std::optional(parameter->getFunctionScopeIndex()) : std::nullopt;
}

std::string parameter_key(const FunctionDecl& function, unsigned parameter) {
  return linkage_key(function) + "#" + std::to_string(parameter);
}

bool is_never_null(const FunctionDecl& definition) {
  return !any_node(*definition.getBody(), [](const Stmt& node) {
    const auto* leaving = dyn_cast<ReturnStmt>(&node);
    return leaving != nullptr &&
           (leaving->getRetValue() == nullptr || !is_new_or_address(*leaving->getRetValue()));
  });
}

} // namespace assay::inspect
