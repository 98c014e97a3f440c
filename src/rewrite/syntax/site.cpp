#include "rewrite/syntax/site.h"

#include "rewrite/syntax/operation.h"
#include "rewrite/syntax/purity.h"
#include "support/text.h"

namespace assay {
namespace {

using namespace clang;

/// Each switch copies its expression, so the added text grows with the square of its length.
constexpr std::size_t longest_copy = 20'000;

std::string why_not_copied(const std::optional<std::string>& code) {
  if (!code) {
    return "its expression holds a preprocessor directive or a literal of several lines";
  }
  if (code->size() > longest_copy) {
    return "its expression is too long to copy";
  }
  if (contains(*code, "co_await") || contains(*code, "co_yield")) {
    return "its expression suspends a coroutine"; // GCC miscompiles that in a branch of `?:`.
  }
  return "";
}

} // namespace

const Stmt* Site::written_parent(bool count_parentheses) const {
  for (const Stmt* ancestor : llvm::reverse(ancestors)) {
    const auto* expression = dyn_cast<Expr>(ancestor);
    if (expression == nullptr || (&as_written(*expression) == expression &&
                                  (count_parentheses || !isa<ParenExpr>(expression)))) {
      return ancestor;
    }
  }
  return nullptr;
}

void Site::offer_within(const Expr& scope, Range edited, std::string replacement,
                        std::string infection) {
  const auto whole = source.range(scope);
  if (!whole || whole->file != edited.file || !whole->span.contains(edited.span)) {
    return;
  }
  replacement = source.spaced(edited, std::move(replacement));
  const auto code = source.on_one_line(source.with_edit(*whole, edited, replacement));
  Offer made{
      .edited = edited, .replacement = replacement, .built_alone_because = why_not_copied(code)};
  if (made.built_alone_because.empty()) {
    made.hook = Hook{.role = HookRole::mutant,
                     .form = HookForm::value,
                     .span = whole->span,
                     .code = code.value_or(""),
                     .infection = std::move(infection)};
  }
  offers.push_back(std::move(made));
}

Offer& Site::offer(Range edited, std::string replacement, Hook hook) {
  hook.role = HookRole::mutant;
  return offers.emplace_back(Offer{.edited = edited,
                                   .replacement = source.spaced(edited, std::move(replacement)),
                                   .hook = std::move(hook)});
}

std::optional<std::string> Site::repeatable(const Expr& expression) const {
  const QualType type = bare(expression).getType();
  if (type.isNull() || !(type->isScalarType() || type->isArrayType()) || !is_pure(expression)) {
    return std::nullopt;
  }
  const auto code = source.on_one_line(expression);
  return code ? std::optional("(" + *code + ")") : std::nullopt;
}

} // namespace assay
