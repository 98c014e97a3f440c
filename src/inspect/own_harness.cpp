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
           any_name_matches({"abort", "exit", "*longjmp", "*fail*"}, to_lower(called_name(*call)));
  }
  const auto* unary = dyn_cast<UnaryOperator>(&node);
  const auto* binary = dyn_cast<BinaryOperator>(&node);
  if (unary != nullptr && unary->isIncrementOp()) {
    return is_failure_counter(*unary->getSubExpr());
  }
  return binary != nullptr && binary->isAssignmentOp() && is_failure_counter(*binary->getLHS());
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

using Statements = llvm::ArrayRef<const Stmt*>;

/// Whether a failure is reported just if the condition does not have this value.
bool fails_unless(const IfStmt& branch, bool truth, Statements following) {
  const Stmt* if_right = truth ? branch.getThen() : branch.getElse();
  const Stmt* if_wrong = truth ? branch.getElse() : branch.getThen();
  const bool returns_if_right = if_right != nullptr && any_node(*if_right, [](const Stmt& node) {
                                  return isa<ReturnStmt>(node);
                                });
  return !has_failure(if_right) &&
         (has_failure(if_wrong) || (returns_if_right && llvm::any_of(following, has_failure)));
}

/// The first answer that `look` has for an `if` of the body, and the statements after it.
template <typename Look>
const ParmVarDecl* first_in_branches(const CompoundStmt& body, const Look& look) {
  for (Statements rest(body.body_begin(), body.size()); !rest.empty(); rest = rest.drop_front()) {
    const auto* branch = dyn_cast<IfStmt>(rest.front());
    if (const ParmVarDecl* found = branch != nullptr && branch->getCond() != nullptr
                                       ? look(*branch, rest.drop_front())
                                       : nullptr) {
      return found;
    }
  }
  return nullptr;
}

const ParmVarDecl* parameter_checked_in(const CompoundStmt& body) {
  return first_in_branches(body, [](const IfStmt& branch, Statements following) {
    const auto [parameter, truth] = parameter_tested_by(*branch.getCond());
    return parameter != nullptr && fails_unless(branch, truth, following) ? parameter : nullptr;
  });
}

/// For `a == b`, `a != b`, `a - b` and `strcmp(a, b)` on two parameters in a row: the first.
const ParmVarDecl* first_of_compared(const Stmt& node) {
  const auto* binary = dyn_cast<BinaryOperator>(&node);
  const auto* call = dyn_cast<CallExpr>(&node);
  std::vector<const Expr*> operands;
  if (binary != nullptr && (binary->isEqualityOp() || binary->getOpcode() == BO_Sub)) {
    operands = {binary->getLHS(), binary->getRHS()};
  } else if (call != nullptr && call->getNumArgs() >= 2 && called_name(*call).ends_with("cmp")) {
    operands = {call->getArg(0), call->getArg(1)};
  }
  std::map<unsigned, const ParmVarDecl*> parameters;
  for (const Expr* operand : operands) {
    if (const auto* parameter = dyn_cast_or_null<ParmVarDecl>(named_value(*operand))) {
      parameters[parameter->getFunctionScopeIndex()] = parameter;
    }
  }
  return parameters.size() == 2 && parameters.contains(parameters.begin()->first + 1)
             ? parameters.begin()->second
             : nullptr;
}

const ParmVarDecl* parameter_compared_in(const CompoundStmt& body) {
  return first_in_branches(body, [](const IfStmt& branch, Statements following) {
    const ParmVarDecl* first = nullptr;
    any_node(*branch.getCond(), [&](const Stmt& node) {
      first = first_of_compared(node);
      return first != nullptr;
    });
    return fails_unless(branch, true, following) || fails_unless(branch, false, following)
               ? first
               : nullptr;
  });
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

bool is_named_for_equality(const FunctionDecl& function) {
  const std::string name = to_lower(plain_name(function));
  return any_name_matches({"*eq*", "*same*"}, name) && !any_name_matches({"*not*", "*neq*"}, name);
}

bool is_failure_counter(const Expr& target) {
  const ValueDecl* named = named_value(target);
  if (named == nullptr || !target.getType()->isIntegerType()) {
    return false;
  }
  // A local `err`, or a field, mostly holds what the code under test has answered.
  const auto* variable = dyn_cast<VarDecl>(named);
  const std::string name = to_lower(plain_name(*named));
  return contains(name, "fail") || (variable != nullptr && variable->hasGlobalStorage() &&
                                    contains(name, "err") && name != "errno");
}

bool prints_failure(const CallExpr& call) {
  return any_name_matches({"*printf", "*puts"}, called_name(call)) &&
         llvm::any_of(call.arguments(), [](const Expr* argument) {
           const auto* text = dyn_cast<StringLiteral>(&bare(*argument));
           return text != nullptr && any_name_matches({"*fail*", "*not ok*", "*mismatch*"},
                                                      to_lower(text->getBytes()));
         });
}

std::optional<OwnCheck> check_made_by(const FunctionDecl& function) {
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
  if (is_truth) {
    return OwnCheck{parameter->getFunctionScopeIndex()};
  }
  const ParmVarDecl* compared =
      is_named_for_equality(function) ? parameter_compared_in(*body) : nullptr;
  return compared != nullptr ? std::optional(OwnCheck{compared->getFunctionScopeIndex(), true})
                             : std::nullopt;
}

std::string check_key(const FunctionDecl& function, OwnCheck check) {
  return linkage_key(function) + (check.equals_next ? "=" : "#") + std::to_string(check.parameter);
}

bool is_never_null(const FunctionDecl& definition) {
  return !any_node(*definition.getBody(), [](const Stmt& node) {
    const auto* leaving = dyn_cast<ReturnStmt>(&node);
    return leaving != nullptr &&
           (leaving->getRetValue() == nullptr || !is_new_or_address(*leaving->getRetValue()));
  });
}

} // namespace assay::inspect
