#include "inspect/provenance.h"

#include "support/glob.h"
#include "support/text.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

#include <cmath>

namespace assay::inspect {
namespace {

using namespace clang;

/// The outermost one. Empty for the global namespace.
std::string namespace_of(const Decl& declaration) {
  std::string name;
  for (const DeclContext* context = declaration.getDeclContext(); context != nullptr;
       context = context->getParent()) {
    if (const auto* space = dyn_cast<NamespaceDecl>(context)) {
      name = space->getNameAsString();
    }
  }
  return name;
}

bool is_matcher(const CXXRecordDecl& record) {
  const auto is_named_so = [](const CXXRecordDecl* one) {
    return contains(plain_name(*one), "Match");
  };
  const std::string space = namespace_of(record);
  if (space == "testing" || space == "Catch") {
    return plain_name(record) != "AssertionResult";
  }
  const bool has_method = llvm::any_of(record.decls(), [](const Decl* member) {
    const auto* named = dyn_cast<NamedDecl>(member);
    return named != nullptr && plain_name(*named) == "MatchAndExplain";
  });
  return has_method || (record.hasDefinition() && !record.forallBases(std::not_fn(is_named_so)));
}

bool is_smart_pointer(const CXXRecordDecl& record) {
  return record.isInStdNamespace() &&
         any_name_matches({"unique_ptr", "shared_ptr", "__shared_ptr"}, plain_name(record));
}

} // namespace

FileID Provenance::file_of(SourceLocation location) const {
  const SourceManager& sources = ast_.getSourceManager();
  return sources.getFileID(sources.getFileLoc(location));
}

Owner Provenance::owner_of(SourceLocation location) {
  if (location.isInvalid()) {
    return Owner::library;
  }
  const FileID file = file_of(location);
  const auto [known, is_new] = by_file_.try_emplace(file, Owner::library);
  const std::string name = is_new ? files_.name_of(file) : "";
  if (!name.empty() && !files_.vendored.contains(name)) {
    known->second = files_.tests.contains(name) ? Owner::test : Owner::code;
  }
  return known->second;
}

Owner Provenance::owner_of(const Decl& declaration) {
  // A framework that is kept among the tests is still a framework.
  if (const std::string space = namespace_of(declaration);
      space == "testing" || space == "Catch" || space == "doctest") {
    const SourceManager& sources = ast_.getSourceManager();
    const std::string path =
        sources.getFilename(sources.getFileLoc(declaration.getLocation())).str();
    if (any_name_matches({"*gtest*", "*gmock*", "*catch*", "*doctest*"}, path)) {
      return Owner::framework;
    }
  }
  const auto* function = dyn_cast<FunctionDecl>(&declaration);
  const FunctionDecl* definition = function != nullptr ? function->getDefinition() : nullptr;
  return owner_of(
      (definition != nullptr ? definition : declaration.getCanonicalDecl())->getLocation());
}

bool Provenance::involves(QualType type, Owner owner) {
  const Type* bare = type.getNonReferenceType()->getPointeeOrArrayElementType();
  const CXXRecordDecl* record = bare->getAsCXXRecordDecl();
  if (bare->getAsRecordDecl() == nullptr || owner_of(*bare->getAsRecordDecl()) == owner) {
    return bare->getAsRecordDecl() != nullptr;
  }
  const auto* made = dyn_cast_or_null<ClassTemplateSpecializationDecl>(record);
  const std::function<bool(const TemplateArgument&)> is_involved =
      [&](const TemplateArgument& one) {
        if (one.getKind() == TemplateArgument::Pack) {
          return llvm::any_of(one.pack_elements(), is_involved);
        }
        return one.getKind() == TemplateArgument::Type && involves(one.getAsType(), owner);
      };
  return made != nullptr && llvm::any_of(made->getTemplateArgs().asArray(), is_involved);
}

TypeFacts Provenance::facts_of(QualType type) {
  type = type.getNonReferenceType();
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (type->isBooleanType()) {
    return {Shape::boolean, false, 0, 1};
  }
  if (type->isIntegerType() && !type->isEnumeralType()) {
    const int bits = static_cast<int>(ast_.getIntWidth(type));
    const Number half = std::ldexp(Number(1), bits - 1);
    return type->isUnsignedIntegerType() ? TypeFacts{Shape::integer, false, 0, half - 1 + half}
                                         : TypeFacts{Shape::integer, false, -half, half - 1};
  }
  if (type->isPointerType() || (record != nullptr && is_smart_pointer(*record))) {
    return {.shape = Shape::pointer, .least = 0};
  }
  return {.shape = type->isRealFloatingType() ? Shape::floating : Shape::other,
          .is_own = type->isRecordType() && involves(type, Owner::code),
          .is_matcher = record != nullptr && is_matcher(*record)};
}

bool is_pure(const FunctionDecl& function) {
  static const std::vector<std::string> classes{"basic_string*",
                                                "vector",
                                                "array",
                                                "deque",
                                                "list",
                                                "*map",
                                                "*set",
                                                "pair",
                                                "tuple",
                                                "optional",
                                                "variant",
                                                "initializer_list",
                                                "numeric_limits",
                                                "stack",
                                                "*queue",
                                                "allocator",
                                                "complex",
                                                "__normal_iterator",
                                                "_Rb_tree_*",
                                                "_List_*",
                                                "_Node_*iterator",
                                                "reverse_iterator",
                                                "_Bit_*",
                                                "less",
                                                "greater"};
  static const std::vector<std::string> functions{
      "operator*", "to_string", "sto*",  "min*",  "max*",      "clamp",      "abs",
      "move",      "forward",   "swap",  "*sort", "reverse",   "accumulate", "count*",
      "find*",     "*_of",      "equal", "fill*", "iota",      "copy*",      "transform",
      "*begin",    "*end",      "size",  "get",   "make_pair", "make_tuple", "make_optional",
      "distance",  "is_sorted", "unique"};
  static const std::vector<std::string> of_c{"str*",
                                             "mem*",
                                             "*abs*",
                                             "*round*",
                                             "floor*",
                                             "ceil*",
                                             "trunc*",
                                             "sqrt*",
                                             "pow*",
                                             "isnan",
                                             "isfinite",
                                             "isinf",
                                             "fmin*",
                                             "fmax*",
                                             "fmod*",
                                             "exp",
                                             "log",
                                             "sin",
                                             "cos",
                                             "__builtin_expect",
                                             "__builtin_huge_val*",
                                             "__builtin_inf*"};
  const std::string name = plain_name(function);
  const std::string space = namespace_of(function);
  if (const auto* method = dyn_cast<CXXMethodDecl>(&function)) {
    return (space == "std" || space == "__gnu_cxx") &&
           !contains(plain_name(*method->getParent()), "stream") &&
           !contains(plain_name(*method->getParent()), "buf") &&
           any_name_matches(classes, plain_name(*method->getParent()));
  }
  if (contains(function.getQualifiedNameAsString(), "filesystem") ||
      name.starts_with("operator new")) {
    return false;
  }
  return ((space == "std" || space == "__gnu_cxx") && any_name_matches(functions, name)) ||
         ((space == "std" || space.empty()) && any_name_matches(of_c, name) && name != "strdup" &&
          name != "strerror" && name != "strtok");
}

std::optional<Number> number_of(const Expr& expression, const ASTContext& ast) {
  Expr::EvalResult result;
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr>(expression)) {
    return 0;
  }
  if (!expression.getType()->isScalarType() || !expression.EvaluateAsRValue(result, ast)) {
    return std::nullopt;
  }
  if (result.Val.isInt() && result.Val.getInt().getBitWidth() <= 64) {
    const llvm::APSInt& whole = result.Val.getInt();
    return whole.isSigned() ? static_cast<Number>(whole.getSExtValue())
                            : static_cast<Number>(whole.getZExtValue());
  }
  if (!result.Val.isFloat() || result.Val.getFloat().isNaN()) {
    return std::nullopt;
  }
  llvm::APFloat real = result.Val.getFloat();
  bool is_inexact = false;
  real.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &is_inexact);
  return real.convertToDouble();
}

bool is_mocked(const FunctionDecl& function) {
  const auto* method = dyn_cast<CXXMethodDecl>(&function);
  if (method == nullptr || method->getIdentifier() == nullptr) {
    return false;
  }
  IdentifierInfo& helper = method->getASTContext().Idents.get("gmock_" + plain_name(function));
  return !method->getParent()->lookup(&helper).empty();
}

std::string plain_name(const NamedDecl& declaration) {
  const auto* constructor = dyn_cast<CXXConstructorDecl>(&declaration);
  return (constructor != nullptr ? *constructor->getParent() : declaration).getNameAsString();
}

std::string linkage_key(const FunctionDecl& function) {
  std::string key = function.getQualifiedNameAsString();
  if (!function.isExternC()) {
    for (const ParmVarDecl* parameter : function.parameters()) {
      key += "," + parameter->getType().getCanonicalType().getUnqualifiedType().getAsString();
    }
  }
  return key;
}

} // namespace assay::inspect
