// Forces a condition to true and to false.
#include "mutators/mutator.h"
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

void mutate_condition(Site& site, const Expr& condition) {
  const auto range = site.source.range(condition);
  if (!range || site.source.has_directive(*range)) {
    return;
  }
  // A loop that never ends is noticed by any test that enters it, which says nothing.
  const bool is_loop = isa<WhileStmt, DoStmt, ForStmt>(site.parent());
  const Wording wording = wording_for(condition);
  for (const bool value : {true, false}) {
    if (value && is_loop) {
      continue;
    }
    Offer& offer = site.offer(*range, forced(site, condition, *range, value),
                              {.form = HookForm::condition,
                               .span = range->span,
                               .code = value ? "1" : "0",
                               .keeps_effects = wording != replaced});
    offer.variant = value ? "true" : "false";
    offer.caution = wording;
  }
}

} // namespace

const Mutator mutators::condition{.name = "condition", .condition = mutate_condition};

} // namespace assay
