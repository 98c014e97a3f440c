// Takes one operand of `&&` or `||` away, as if it had been forgotten.
#include "mutators/forcing.h"

namespace assay {
namespace {

using namespace clang;

/// It gives 0 or 1 as `&&` does, and is no object that a reference could bind to.
bool is_truth_value(const Expr& expression) {
  const auto* binary = dyn_cast<BinaryOperator>(&bare(expression));
  const auto* unary = dyn_cast<UnaryOperator>(&bare(expression));
  return (binary != nullptr &&
          (binary->isRelationalOp() || binary->isEqualityOp() || binary->isLogicalOp())) ||
         (unary != nullptr && unary->getOpcode() == UO_LNot);
}

/// As `a && b` in `a && b && c`, whose own operands are dropped one by one.
bool continues_chain(const Operation& operation, const Expr& operand) {
  const auto inner = operation_of(as_written(operand));
  return inner && inner->kind == operation.kind;
}

/// `with_operator` is the operand and all that parts it from the other one.
void drop(Site& site, const Operation& operation, const Expr& operand, Range range,
          Span with_operator) {
  if (constant_value(operand, site.ast)) {
    return;
  }
  const Expr& kept = &operand == operation.left ? *operation.right : *operation.left;
  Offer& offer = offer_forced(site, operand, range, operation.kind == OO_AmpAmp);
  offer.variant = site.source.without_layout(site.source.text(range));
  if (offer.hook && offer.hook->keeps_effects) {
    offer.replacement = "(" + offer.replacement + ")";
  } else if (is_truth_value(kept) || is_used_as_condition(site, *operation.whole)) {
    offer.edited.span = with_operator;
    offer.replacement = site.source.spaced(offer.edited, "");
  }
}

void mutate_operands(Site& site, const Operation& operation) {
  if (!operation.is_built_in() || (operation.kind != OO_AmpAmp && operation.kind != OO_PipePipe) ||
      !operation.whole->getType()->isScalarType()) {
    return;
  }
  const auto left = site.source.range(*operation.left);
  const auto right = site.source.range(*operation.right);
  if (!left || !right || left->file != right->file || left->span.end > right->span.begin ||
      !site.source.range(*operation.whole)) {
    return;
  }
  const auto offer_unless_split = [&](const Expr& operand, Range range, Span with_operator) {
    if (!site.source.has_directive({range.file, with_operator})) {
      drop(site, operation, operand, range, with_operator);
    }
  };
  if (!continues_chain(operation, *operation.left)) {
    offer_unless_split(*operation.left, *left, {left->span.begin, right->span.begin});
  }
  offer_unless_split(*operation.right, *right, {left->span.end, right->span.end});
}

} // namespace

const Mutator mutators::operand{.name = "operand", .operation = mutate_operands};

} // namespace assay
