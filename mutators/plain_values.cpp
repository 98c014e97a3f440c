#include "mutators/plain_values.h"

#include "rewrite/syntax/purity.h"

#include <clang/AST/ASTLambda.h>

#include <array>

namespace assay {
namespace {

using namespace clang;

bool is_deduced(const FunctionDecl& function) {
  const auto* type = function.getType()->getAs<FunctionProtoType>();
  return function.getDeclaredReturnType()->getContainedAutoType() != nullptr ||
         (isLambdaCallOperator(&function) && type != nullptr && !type->hasTrailingReturn());
}

bool is_standard_holder(const CXXRecordDecl& record) {
  constexpr std::array names{
      "basic_string", "basic_string_view", "vector",   "deque",         "list",          "map",
      "set",          "multimap",          "multiset", "unordered_map", "unordered_set", "optional",
      "unique_ptr",   "shared_ptr"};
  return record.isInStdNamespace() && llvm::is_contained(names, record.getName());
}

bool can_be_empty_braces(const CXXRecordDecl& record) {
  if (record.isAggregate()) {
    return record.hasTrivialDefaultConstructor() && !record.hasUninitializedReferenceMember();
  }
  return llvm::any_of(record.ctors(), [](const CXXConstructorDecl* constructor) {
    return constructor->isDefaultConstructor() && constructor->getAccess() == AS_public &&
           !constructor->isDeleted() && !constructor->isExplicit();
  });
}

/// A second `return` would stop copy elision here, and a test may count the class's copies.
bool returns_local_in_place(const FunctionDecl& function) {
  return any_node(*function.getBody(), [](const Stmt& node) {
    const auto* returned = dyn_cast<ReturnStmt>(&node);
    return returned != nullptr && returned->getNRVOCandidate() != nullptr;
  });
}

bool has_empty_value(const FunctionDecl& function, const CXXRecordDecl* record) {
  if (record == nullptr || !record->hasDefinition() || record->isEmpty()) {
    return false;
  }
  return is_standard_holder(*record) ||
         (can_be_empty_braces(*record) &&
          (record->isTriviallyCopyable() || !returns_local_in_place(function)));
}

} // namespace

std::vector<std::string> plain_return_values(const Site& site) {
  const FunctionDecl& function = *site.function;
  const QualType type = function.getReturnType();
  const bool has_braces = site.ast.getLangOpts().CPlusPlus11;
  if (type->isDependentType() || type->isReferenceType() || type->isNullPtrType()) {
    return {};
  }
  const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  const bool varies = pattern != nullptr && pattern->getReturnType()->isDependentType();
  if (type->isBooleanType() && (!varies || is_deduced(function))) {
    return site.is_cpp() ? std::vector<std::string>{"true", "false"}
                         : std::vector<std::string>{"1", "0"};
  }
  if (is_deduced(function)) { // Any other literal would change the function's type.
    return site.ast.hasSameType(type, site.ast.IntTy) ? std::vector<std::string>{"0"}
                                                      : std::vector<std::string>{};
  }
  if (!type->isScalarType() || (site.is_cpp() && (varies || type->isEnumeralType()))) {
    const bool exists =
        type->isScalarType() || has_empty_value(function, type->getAsCXXRecordDecl());
    return exists && has_braces ? std::vector<std::string>{"{}"} : std::vector<std::string>{};
  }
  return {type->isPointerType() && has_braces ? "nullptr" : "0"};
}

} // namespace assay
