// Moves a number by one, flips a boolean, and empties a string.
#include "mutators/mutator.h"

#include <llvm/ADT/StringExtras.h>

#include "support/text.h"

#include <array>

namespace assay {
namespace {

using namespace clang;

const CastExpr* conversion_of(const Site& site) {
  for (const Stmt* ancestor : llvm::reverse(site.ancestors)) {
    if (!isa<ParenExpr>(ancestor)) {
      return dyn_cast<CastExpr>(ancestor);
    }
  }
  return nullptr;
}

bool is_converted_by(const Site& site, CastKind kind) {
  const CastExpr* conversion = conversion_of(site);
  return conversion != nullptr && conversion->getCastKind() == kind;
}

/// In the same base and with the same suffix, so that the type stays the same.
std::string written_like(std::string_view original, std::uint64_t value) {
  const std::string_view suffix = original.substr(original.find_last_not_of("uUlLzZ") + 1);
  if (original.starts_with("0x") || original.starts_with("0X")) {
    return fmt::format("0x{:X}{}", value, suffix);
  }
  const bool is_octal = original.size() > 1 && original[0] == '0' && llvm::isDigit(original[1]);
  return is_octal ? fmt::format("0{:o}{}", value, suffix) : fmt::format("{}{}", value, suffix);
}

bool is_largest_of(const Site& site, QualType type, std::uint64_t value) {
  return type->isIntegralOrEnumerationType() &&
         value ==
             llvm::maxUIntN(site.ast.getIntWidth(type) - (type->isSignedIntegerType() ? 1 : 0));
}

/// A literal 0 is also a null pointer, which makes calls like `text.append(0, 'x')` ambiguous.
bool zero_would_mislead(const Site& site) {
  const Stmt* parent = site.written_parent();
  const auto* sign = dyn_cast_or_null<UnaryOperator>(parent);
  const bool is_converted_argument = site.is_cpp() && conversion_of(site) != nullptr &&
                                     isa_and_nonnull<CallExpr, CXXConstructExpr>(parent);
  return is_converted_argument || (sign != nullptr && sign->getOpcode() == UO_Minus);
}

void mutate_integer(Site& site, const IntegerLiteral& literal, Range range) {
  const std::string_view original = site.source.text(range);
  if (is_converted_by(site, CK_NullToPointer) || is_converted_by(site, CK_NullToMemberPointer) ||
      literal.getValue().getActiveBits() > 64) {
    return;
  }
  const std::uint64_t value = literal.getValue().getZExtValue();
  const CastExpr* conversion = conversion_of(site);
  if (!is_largest_of(site, literal.getType(), value) &&
      (conversion == nullptr || !is_largest_of(site, conversion->getType(), value))) {
    site.offer_within(literal, range, written_like(original, value + 1));
  }
  if (value > 1 || (value == 1 && !zero_would_mislead(site))) {
    site.offer_within(literal, range, written_like(original, value - 1));
  }
}

void mutate_real(Site& site, const FloatingLiteral& literal, Range range) {
  constexpr double too_large_to_notice = 1e7; // In a float, adding 1 would be lost beyond this.
  const std::string_view original = site.source.text(range);
  const double value = literal.getValueAsApproximateDouble();
  const QualType type = literal.getType();
  const bool is_float = site.ast.hasSameType(type, site.ast.FloatTy);
  if (value >= too_large_to_notice || !(is_float || site.ast.hasSameType(type, site.ast.DoubleTy) ||
                                        site.ast.hasSameType(type, site.ast.LongDoubleTy))) {
    return;
  }
  std::string number = fmt::format("{:.{}g}", value + 1, is_float ? 7 : 15);
  if (number.find('.') == std::string::npos) {
    number += ".0";
  }
  const std::string_view suffix = original.substr(original.find_last_not_of("fFlL") + 1);
  site.offer_within(literal, range, number.append(suffix));
}

void mutate_string(Site& site, const StringLiteral& literal, Range range) {
  const std::string_view original = site.source.text(range);
  if (literal.getLength() == 0) {
    return;
  }
  // What stands before it is a prefix such as `L`, or a macro such as `_T(`.
  std::string_view before = original.substr(0, original.find('"'));
  before.remove_suffix(before.ends_with('R') ? 1 : 0);
  const std::string_view after =
      contains(before, "(") ? original.substr(original.rfind('"') + 1) : std::string_view();
  const std::string empty = fmt::format("{}\"\"{}", before, after);
  if (is_converted_by(site, CK_ArrayToPointerDecay)) {
    site.offer_within(literal, range, empty);
  } else if (const auto* call = dyn_cast_or_null<CallExpr>(site.written_parent())) {
    // Passed as an array, its length is part of its type; so the whole call is switched.
    site.offer_within(*call, range, empty);
  }
}

/// By its text, since in C these are macros.
std::optional<std::string> flipped(const Site& site, std::string_view word) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> flips{
      {{"true", "false"}, {"false", "true"}, {"TRUE", "FALSE"}, {"FALSE", "TRUE"}}};
  for (const auto& [from, to] : flips) {
    const auto known = site.ast.Idents.find(to);
    if (word == from && known != site.ast.Idents.end() &&
        (known->second->hasMacroDefinition() || known->second->getTokenID() != tok::identifier)) {
      return std::string(to);
    }
  }
  return std::nullopt;
}

void mutate_literal(Site& site, const Expr& literal) {
  const auto range = site.source.range(literal);
  if (!range) {
    return;
  }
  if (const auto other = flipped(site, site.source.text(*range))) {
    site.offer_within(literal, *range, *other);
  } else if (const auto* integer = dyn_cast<IntegerLiteral>(&literal);
             integer != nullptr && llvm::isDigit(site.source.text(*range).front())) {
    mutate_integer(site, *integer, *range);
  } else if (!site.source.token(literal.getBeginLoc())) {
    return;
  } else if (const auto* real = dyn_cast<FloatingLiteral>(&literal)) {
    mutate_real(site, *real, *range);
  } else if (const auto* string = dyn_cast<StringLiteral>(&literal)) {
    mutate_string(site, *string, *range);
  }
}

} // namespace

const Mutator mutators::literal{.name = "literal", .literal = mutate_literal};

} // namespace assay
