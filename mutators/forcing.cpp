#include "mutators/forcing.h"

#include "rewrite/syntax/purity.h"

namespace assay {
namespace {

using namespace clang;

enum Wording { replaced, extended, converted };

/// A condition with effects keeps them: dropping `parse(&value)` would leave `value` undefined,
/// and the mutant is about ignoring the answer.
Wording wording_for(const Expr& condition) {
  if (is_pure(condition) || condition.isTypeDependent()) {
    return replaced;
  }
  return bare(condition).getType()->isRecordType() ? converted : extended;
}

std::string forced(const Site& site, const Expr& condition, Range range, bool value) {
  const char* in_cpp = value ? "true" : "false";
  const char* in_c = value ? "1" : "0";
  const char* constant = site.is_cpp() ? in_cpp : in_c;
  const Wording wording = wording_for(condition);
  if (wording == replaced) {
    return constant;
  }
  const Expr& written = as_written(condition);
  const auto operation = operation_of(written);
  const bool is_loose =
      (operation && operation->is_binary()) || isa<AbstractConditionalOperator>(written);
  std::string kept(site.source.text(range));
  if (wording == converted || is_loose) {
    kept = fmt::format("{}({})", wording == converted ? "static_cast<bool>" : "", kept);
  }
  return fmt::format("{} {} {}", kept, value ? "||" : "&&", constant);
}

} // namespace

Offer& offer_forced(Site& site, const Expr& condition, Range range, bool value) {
  const Wording wording = wording_for(condition);
  Offer& offer = site.offer(range, forced(site, condition, range, value),
                            {.form = HookForm::condition,
                             .span = range.span,
                             .code = value ? "1" : "0",
                             .keeps_effects = wording != replaced});
  offer.caution = wording;
  return offer;
}

bool is_used_as_condition(const Site& site, const Expr& value) {
  const Stmt* parent = site.written_parent();
  if (const auto* choice = dyn_cast_or_null<ConditionalOperator>(parent)) {
    return &bare(*choice->getCond()) == &value;
  }
  const auto* binary = dyn_cast_or_null<BinaryOperator>(parent);
  return isa_and_nonnull<IfStmt, WhileStmt, DoStmt, ForStmt>(parent) ||
         (binary != nullptr && binary->isLogicalOp());
}

} // namespace assay
