// Returns a plain value in place of the computed one.
#include "mutators/plain_values.h"

namespace assay {
namespace {

using namespace clang;

bool is_already_plain(const Site& site, const Expr& returned) {
  const Expr& value = *bare(returned).IgnoreParenCasts();
  if (const auto* construction = dyn_cast<CXXConstructExpr>(&value)) {
    return llvm::all_of(construction->arguments(),
                        [](const Expr* argument) { return argument->isDefaultArgument(); });
  }
  if (const auto* list = dyn_cast<InitListExpr>(&value)) {
    return (list->getSyntacticForm() != nullptr ? list->getSyntacticForm() : list)->getNumInits() ==
           0;
  }
  const auto* name = dyn_cast<DeclRefExpr>(&value);
  const auto constant = constant_value(value, site.ast);
  // The `literal` operator sees to literals.
  return isa<IntegerLiteral, FloatingLiteral, CXXBoolLiteralExpr, CXXNullPtrLiteralExpr,
             GNUNullExpr, CXXScalarValueInitExpr>(value) ||
         (isa<StringLiteral>(value) && !returned.getType()->isPointerType()) ||
         (constant && (constant->isZero() || returned.getType()->isBooleanType())) ||
         (name != nullptr && name->getDecl()->getNameAsString() == "nullopt");
}

std::string infection_of(const Site& site, const Expr& returned, const std::string& value) {
  const QualType type = returned.getType();
  const auto original = site.repeatable(returned);
  if (!original || !(type->isIntegralOrUnscopedEnumerationType() || type->isPointerType())) {
    return "";
  }
  return (value == "true" || value == "1" ? "!" : "!!") + *original;
}

/// For `return Colour::red`, another enumerator says more than zero does.
bool offer_other_enumerator(Site& site, const Expr& returned) {
  const auto* name = dyn_cast<DeclRefExpr>(&bare(returned));
  const auto* own = name != nullptr ? dyn_cast<EnumConstantDecl>(name->getDecl()) : nullptr;
  const auto token = own != nullptr ? site.source.token(name->getLocation()) : std::nullopt;
  if (!token) {
    return false;
  }
  for (const EnumConstantDecl* other : cast<EnumDecl>(own->getDeclContext())->enumerators()) {
    if (!llvm::APSInt::isSameValue(other->getInitVal(), own->getInitVal())) {
      site.offer_within(*name, *token, other->getNameAsString());
      return true;
    }
  }
  return false;
}

void offer_value(Site& site, const Expr& returned, Range range, const std::string& value,
                 Range start) {
  const std::string infection = infection_of(site, returned, value);
  if (!site.expressions_only) {
    site.offer(range, value,
               {.form = HookForm::prefix,
                .span = start.span,
                .code = "return " + value + ";",
                .infection = infection});
    return;
  }
  const auto original = site.source.on_one_line(returned);
  const QualType type = bare(returned).getType();
  if (original && type->isScalarType() &&
      site.ast.hasSameUnqualifiedType(type, returned.getType())) {
    const std::string code =
        fmt::format("(__typeof__({}))({})", *original, value == "{}" ? "0" : value);
    site.offer(range, value,
               {.form = HookForm::value, .span = range.span, .code = code, .infection = infection});
  }
}

void mutate_return_value(Site& site, const Stmt& statement, Range start) {
  const auto* as_return = dyn_cast<ReturnStmt>(&statement);
  const Expr* returned = as_return != nullptr ? as_return->getRetValue() : nullptr;
  if (returned == nullptr || site.function == nullptr || returned->getType().isNull() ||
      !site.source.token(as_return->getReturnLoc()) || offer_other_enumerator(site, *returned)) {
    return;
  }
  const auto range = site.source.range(*returned);
  if (!range || range->span.begin == start.span.begin || site.source.has_directive(*range) ||
      is_already_plain(site, *returned)) {
    return;
  }
  for (const std::string& value : plain_return_values(site)) {
    offer_value(site, *returned, *range, value, start);
  }
}

} // namespace

const Mutator mutators::return_value{.name = "return_value", .statement = mutate_return_value};

} // namespace assay
