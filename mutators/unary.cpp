// Takes away a unary minus or `~`.
#include "mutators/mutator.h"

namespace assay {
namespace {

using namespace clang;

bool can_be_copied(QualType type) {
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record == nullptr || record->hasSimpleCopyConstructor();
}

/// Without the operator an lvalue would be left, so the switch converts it back to a plain value.
void mutate_overloaded(Site& site, const Operation& operation, Range token) {
  const QualType result = operation.whole->getType();
  const auto whole = site.source.range(*operation.whole);
  const auto original = site.source.on_one_line(*operation.whole);
  const auto operand = site.source.on_one_line(*operation.left);
  if (whole && original && operand && operation.whole->isPRValue() && can_be_copied(result) &&
      site.ast.hasSameUnqualifiedType(result, bare(*operation.left).getType())) {
    const std::string code = fmt::format("static_cast<decltype({})>({})", *original, *operand);
    site.offer(token, "", {.form = HookForm::value, .span = whole->span, .code = code}).variant =
        "none";
  }
}

void mutate_unary(Site& site, const Operation& operation) {
  const auto token = site.source.token(operation.token);
  if (!token || operation.is_binary() ||
      (operation.kind != OO_Minus && operation.kind != OO_Tilde)) {
    return;
  }
  if (operation.overload != nullptr) {
    mutate_overloaded(site, operation, *token);
    return;
  }
  const QualType result = operation.whole->getType();
  const auto* literal = dyn_cast<IntegerLiteral>(&bare(*operation.left));
  const bool is_minus_zero =
      operation.kind == OO_Minus && literal != nullptr && literal->getValue() == 0;
  if (is_minus_zero || !(operation.is_dependent() || result->isRealType())) {
    return;
  }
  const bool zero_is_neutral = operation.kind == OO_Minus && result->isIntegerType();
  const auto operand = zero_is_neutral ? site.repeatable(*operation.left) : std::nullopt;

  // Unary plus does nothing but keep the promotion. Where there is none, the edit can do without.
  const std::size_t known = site.offers.size();
  site.offer_within(*operation.whole, *token, "+", operand ? *operand + " != 0" : "");
  if (site.offers.size() == known) {
    return;
  }
  Offer& offer = site.offers.back();
  offer.variant = "none";
  if (site.ast.hasSameUnqualifiedType(result, bare(*operation.left).getType())) {
    offer.replacement = site.source.spaced(*token, "");
  } else {
    offer.caution = 1;
  }
}

} // namespace

const Mutator mutators::unary{.name = "unary", .operation = mutate_unary};

} // namespace assay
