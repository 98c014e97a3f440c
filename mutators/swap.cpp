#include "mutators/swap.h"

#include "support/text.h"

#include <clang/Basic/OperatorKinds.h>

#include <algorithm>
#include <array>

namespace assay {
namespace {

using namespace clang;

bool is_integer(const Expr& operand) {
  return operand.getType()->isIntegralOrUnscopedEnumerationType();
}

bool is_number(const Expr& operand) {
  return is_integer(operand) || operand.getType()->isRealFloatingType();
}

bool fits(const Operation& operation, Operands operands) {
  const Expr& left = *operation.left;
  const Expr& right = operation.is_binary() ? *operation.right : left;
  const bool numbers = is_number(left) && is_number(right) && !left.getType()->isBooleanType();
  switch (operands) {
  case Operands::any:
    return operation.whole->getType()->isScalarType();
  case Operands::numbers:
    return numbers;
  case Operands::integers:
    return is_integer(left) && is_integer(right);
  case Operands::offsets:
    return numbers ||
           (left.getType()->isPointerType() && (!operation.is_binary() || is_integer(right)));
  }
  return false;
}

bool has_right_literal(const Operation& operation, int value) {
  const Expr& right = bare(*operation.right);
  if (const auto* real = dyn_cast<FloatingLiteral>(&right)) {
    return real->getValueAsApproximateDouble() == value;
  }
  const auto* integer = dyn_cast<IntegerLiteral>(&right);
  return integer != nullptr && integer->getValue() == static_cast<std::uint64_t>(value);
}

bool applies(const Operation& operation, const Swap& swap) {
  if (operation.kind != swap.from) {
    return false;
  }
  if (operation.overload != nullptr) {
    return has_sibling_overload(operation, swap.to);
  }
  if (operation.is_dependent()) {
    // The template is never instantiated, so guessing is harmless. `<<` is likely a stream's.
    return swap.from != OO_LessLess && swap.from != OO_GreaterGreater;
  }
  const bool divides = swap.to == OO_Slash || swap.to == OO_SlashEqual;
  const bool is_pointless = (swap.neutral && has_right_literal(operation, *swap.neutral)) ||
                            (divides && has_right_literal(operation, 0));
  return fits(operation, swap.operands) && !is_pointless;
}

std::string infection_of(const Site& site, const Operation& operation, const Swap& swap) {
  // An enumeration may have an `==` of its own.
  const auto may_overload = [&](const Expr* operand) {
    return site.is_cpp() && bare(*operand).getType()->isEnumeralType();
  };
  if (swap.differs.empty() || !operation.is_built_in() || may_overload(operation.left) ||
      may_overload(operation.right)) {
    return "";
  }
  // Signed zeros and NaN spoil the rules of arithmetic, though not those of comparison.
  const bool is_real = operation.whole->getType()->isRealFloatingType() ||
                       operation.right->getType()->isRealFloatingType();
  const auto left = site.repeatable(*operation.left);
  const auto right = site.repeatable(*operation.right);
  if (!left || !right || (is_real && swap.operands != Operands::any)) {
    return "";
  }
  return fmt::format(fmt::runtime(swap.differs), fmt::arg("a", *left), fmt::arg("b", *right));
}

/// A swap can change the grouping only among these operators. All others rank as tighter.
int precedence_of(OperatorKind kind) {
  constexpr std::array loosest_first{OO_PipePipe, OO_AmpAmp, OO_Pipe, OO_Caret, OO_Amp};
  return static_cast<int>(std::ranges::find(loosest_first, kind) - loosest_first.begin());
}

std::optional<Operation> binary_operation(const Stmt* node) {
  const auto* expression = dyn_cast_or_null<Expr>(node);
  auto operation = expression != nullptr ? operation_of(as_written(*expression)) : std::nullopt;
  return operation && operation->is_binary() ? operation : std::nullopt;
}

bool operand_needs_parentheses(const Expr& operand, int precedence) {
  const auto inner = binary_operation(&operand);
  return inner && precedence_of(inner->kind) < precedence;
}

bool whole_needs_parentheses(const Site& site, const Operation& operation, int precedence) {
  const auto outer = binary_operation(site.written_parent(/*count_parentheses=*/true));
  // An outer operator that is looser than all of these, such as `=`, can stay as it is.
  return outer && precedence_of(outer->kind) > precedence &&
         precedence_of(outer->kind) <= precedence_of(operation.kind);
}

/// A copy for each operator of a long chain would make the text grow with the square of its length.
std::optional<Hook> hook_for_chain(const Site& site, const Operation& operation) {
  constexpr std::uint32_t longest_to_copy = 300;
  if (!operation.is_built_in() || (operation.kind != OO_AmpAmp && operation.kind != OO_PipePipe)) {
    return std::nullopt;
  }
  const auto whole = site.source.range(*operation.whole);
  const auto left = site.source.range(*operation.left);
  const auto right = site.source.range(*operation.right);
  if (!whole || !left || !right || whole->span.end - whole->span.begin <= longest_to_copy ||
      left->file != whole->file || right->file != whole->file ||
      left->span.begin != whole->span.begin || right->span.end != whole->span.end ||
      left->span.end > right->span.begin || site.source.has_directive(*whole)) {
    return std::nullopt;
  }
  return Hook{
      .form = HookForm::negations, .span = whole->span, .operands = {left->span, right->span}};
}

void offer_edit(Site& site, const Operation& operation, const Swap& swap, Range edited,
                std::string replacement) {
  if (std::optional<Hook> hook = hook_for_chain(site, operation)) {
    site.offer(edited, std::move(replacement), std::move(*hook));
  } else {
    site.offer_within(*operation.whole, edited, std::move(replacement),
                      infection_of(site, operation, swap));
  }
}

/// Where the new operator binds differently, the edit adds parentheses that keep the grouping.
void offer_swap(Site& site, const Operation& operation, const Swap& swap, Range token) {
  const std::string spelling = getOperatorSpelling(swap.to);
  const int precedence = precedence_of(swap.to);
  const bool regroups = precedence != precedence_of(swap.from);
  const bool wrap_left = regroups && operand_needs_parentheses(*operation.left, precedence);
  const bool wrap_right = regroups && operand_needs_parentheses(*operation.right, precedence);
  const bool wrap_whole = regroups && whole_needs_parentheses(site, operation, precedence);
  if (!wrap_left && !wrap_right && !wrap_whole) {
    offer_edit(site, operation, swap, token, spelling);
    return;
  }
  const auto whole = site.source.range(*operation.whole);
  const auto left = site.source.range(*operation.left);
  const auto right = site.source.range(*operation.right);
  if (!whole || !left || !right || site.source.has_directive(*whole)) {
    return;
  }
  const auto wrapped = [](std::string_view code, bool wrap) {
    return wrap ? fmt::format("({})", code) : std::string(code);
  };
  const Range between{whole->file, {left->span.end, right->span.begin}};
  if (!between.span.contains(token.span)) {
    return;
  }
  const std::string code =
      wrapped(site.source.text(*left), wrap_left) +
      site.source.with_edit(between, token, site.source.spaced(token, spelling)) +
      wrapped(site.source.text(*right), wrap_right);
  offer_edit(site, operation, swap, *whole, wrapped(code, wrap_whole));
}

} // namespace

void offer_swaps(Site& site, const Operation& operation, std::span<const Swap> table) {
  const auto token = site.source.token(operation.token);
  for (const Swap& swap : table) {
    if (token && applies(operation, swap)) {
      offer_swap(site, operation, swap, *token);
    }
  }
}

} // namespace assay
