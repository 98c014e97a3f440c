#include "rewrite/syntax/tuning.h"

#include "rewrite/syntax/operation.h"
#include "rewrite/syntax/purity.h"
#include "rewrite/syntax/topics.h"
#include "support/glob.h"
#include "support/text.h"

namespace assay {
namespace {

using namespace clang;

bool is_capacity(const Expr& expression) {
  const ValueDecl* value = named_value(expression);
  return value != nullptr && any_name_matches({"*capacity*", "cap", "cap_", "*_cap", "newcap",
                                               "alloc", "*allocated", "*alloc_size"},
                                              to_lower(value->getNameAsString()));
}

bool reallocates(const FunctionDecl& function) {
  return function.getBody() != nullptr && any_node(*function.getBody(), [](const Stmt& node) {
           const auto* call = dyn_cast<CallExpr>(&node);
           return isa<CXXNewExpr>(node) ||
                  (call != nullptr && any_name_matches({"*alloc*"}, called_name(*call)));
         });
}

/// In a function that allocates: the 2 of `capacity * 2`, and the 16 of `capacity = 16` or of
/// `capacity ? … : 16`.
bool is_growth_factor(const Site& site, const IntegerLiteral& literal) {
  const auto* operation = dyn_cast_or_null<BinaryOperator>(site.written_parent());
  const auto* choice = dyn_cast_or_null<ConditionalOperator>(site.written_parent());
  bool fits = choice != nullptr && literal.getValue().ugt(1) &&
              any_node(*choice->getCond(), [](const Stmt& part) {
                return isa<Expr>(part) && is_capacity(cast<Expr>(part));
              });
  if (operation != nullptr) {
    const BinaryOperatorKind kind = operation->getOpcode();
    const bool multiplies = kind == BO_Mul || kind == BO_MulAssign;
    fits = (is_capacity(*operation->getLHS()) &&
            (kind == BO_Shl || kind == BO_ShlAssign || multiplies ||
             (kind == BO_Assign && literal.getValue().ugt(1)))) ||
           (multiplies && is_capacity(*operation->getRHS()));
  }
  // In a call's argument, it is more likely the size of an element.
  return fits && llvm::none_of(site.ancestors, llvm::IsaPred<CallExpr, CXXNewExpr>) &&
         reallocates(*site.function);
}

/// One that serves a table. A published hash has a name of its own, or can be called from outside.
bool is_table_hash(const FunctionDecl& function) {
  if (const auto* method = dyn_cast<CXXMethodDecl>(&function);
      method != nullptr && method->getOverloadedOperator() == OO_Call) {
    return any_name_matches({"*hash", "*hasher"}, to_lower(method->getParent()->getName()));
  }
  static const std::vector<std::string> names{
      "hash",     "hash_key", "hash_str*", "hash_ptr", "hash_pointer", "hash_int",
      "key_hash", "str_hash", "strhash",   "ptr_hash", "string_hash",  "hash_combine"};
  return !function.isExternallyVisible() &&
         any_name_matches(names, to_lower(function.getNameAsString()));
}

/// Not what steps through the key, nor what takes the result down to the table's size.
bool mixes_bits(const Site& site, const Stmt& node) {
  const auto* operation =
      dyn_cast_or_null<BinaryOperator>(isa<IntegerLiteral>(node) ? site.written_parent() : &node);
  if (operation == nullptr || !operation->getType()->isUnsignedIntegerType()) {
    return false;
  }
  const BinaryOperatorKind kind =
      operation->isCompoundAssignmentOp()
          ? BinaryOperator::getOpForCompoundAssignment(operation->getOpcode())
          : operation->getOpcode();
  return (kind == BO_Mul || kind == BO_Xor || kind == BO_Shl || kind == BO_Shr || kind == BO_Add) &&
         llvm::none_of(site.ancestors, llvm::IsaPred<ArraySubscriptExpr>);
}

/// Words for people, in what is thrown or handed to a function that reports an error.
bool is_message(const Site& site, const StringLiteral& text) {
  if (!text.isOrdinary() || !text.getString().trim().contains(' ')) {
    return false;
  }
  return llvm::any_of(site.ancestors, [](const Stmt* outer) {
    const auto* call = dyn_cast<CallExpr>(outer);
    return isa<CXXThrowExpr>(outer) ||
           (call != nullptr &&
            any_name_matches({"*error*", "*warn*", "throw*", "die", "panic"}, called_name(*call)));
  });
}

} // namespace

std::string_view free_choice_at(const Site& site, const Stmt& node) {
  if (site.function == nullptr) {
    return "";
  }
  if (const auto* text = dyn_cast<StringLiteral>(&node)) {
    return is_message(site, *text) ? "message wording" : "";
  }
  if (const auto* number = dyn_cast<IntegerLiteral>(&node);
      number != nullptr && is_growth_factor(site, *number)) {
    return "growth factor";
  }
  return mixes_bits(site, node) && is_table_hash(*site.function) ? "hash mixing" : "";
}

} // namespace assay
