// Forces a condition to true and to false.
#include "mutators/forcing.h"

namespace assay {
namespace {

using namespace clang;

void mutate_condition(Site& site, const Expr& condition) {
  const auto range = site.source.range(condition);
  if (!range || site.source.has_directive(*range)) {
    return;
  }
  // A loop that never ends is noticed by any test that enters it, which says nothing.
  const bool is_loop = isa<WhileStmt, DoStmt, ForStmt>(site.parent());
  for (const bool value : {true, false}) {
    if (!value || !is_loop) {
      offer_forced(site, condition, *range, value).variant = value ? "true" : "false";
    }
  }
}

} // namespace

const Mutator mutators::condition{.name = "condition", .condition = mutate_condition};

} // namespace assay
