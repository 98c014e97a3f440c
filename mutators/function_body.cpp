// Replaces a whole body. If that survives, the tests run the function and check nothing of it.
#include "mutators/plain_values.h"

namespace assay {
namespace {

using namespace clang;

/// A body of one such statement gets the same mutant from `statement` or `return_value`.
bool is_covered_by_others(const CompoundStmt& body) {
  return body.size() == 1 && isa<ReturnStmt, Expr>(body.body_front());
}

void mutate_function_body(Site& site, const CompoundStmt& body) {
  const FunctionDecl& function = *site.function;
  const auto range = site.source.range(body);
  // An emptied constructor would leave its members undefined.
  if (!range || body.body_empty() || is_covered_by_others(body) || site.expressions_only ||
      function.isNoReturn() || isa<CXXConstructorDecl>(function) || function.getBody() != &body) {
    return;
  }
  const Span entry{range->span.begin + 1, range->span.begin + 1};
  if (function.getReturnType()->isVoidType()) {
    site.offer(*range, "{}", {.form = HookForm::entry, .span = entry, .code = "return;"});
    return;
  }
  for (const std::string& value : plain_return_values(site)) {
    const std::string code = "return " + value + ";";
    site.offer(*range, "{ " + code + " }", {.form = HookForm::entry, .span = entry, .code = code});
  }
}

} // namespace

const Mutator mutators::function_body{.name = "function_body", .body = mutate_function_body};

} // namespace assay
