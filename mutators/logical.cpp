// Swaps `&&` and `||`, and takes `!` away.
#include "mutators/forcing.h"
#include "mutators/swap.h"

#include <array>

namespace assay {
namespace {

using namespace clang;

// The right operand may be unsafe to evaluate where the original does not, so these conditions rule
// out only the cases in which the two operators surely agree.
constexpr std::array logical_swaps{
    Swap{OO_AmpAmp, OO_PipePipe, Operands::any, "!({a} && {b})"},
    Swap{OO_PipePipe, OO_AmpAmp, Operands::any, "{a} || {b}"},
};

void remove_negation(Site& site, const Operation& negation) {
  const auto token = site.source.token(negation.token);
  const QualType result = negation.whole->getType();
  const bool gives_truth = negation.is_dependent() || result->isIntegerType();
  if (!token || !gives_truth) {
    return;
  }
  // `!!x` is `x` as a truth value, whatever its type. Where that is implied, the edit is shorter.
  const std::size_t known = site.offers.size();
  site.offer_within(*negation.whole, *token, "!!");
  if (site.offers.size() == known) {
    return;
  }
  Offer& offer = site.offers.back();
  offer.variant = "!";
  const bool is_implied = bare(*negation.left).getType()->isBooleanType() ||
                          is_used_as_condition(site, *negation.whole);
  if (negation.overload == nullptr && is_implied) {
    offer.replacement = site.source.spaced(*token, "");
  } else {
    offer.caution = 1;
  }
}

void mutate_logical(Site& site, const Operation& operation) {
  if (operation.kind == OO_Exclaim) {
    remove_negation(site, operation);
  } else {
    offer_swaps(site, operation, logical_swaps);
  }
}

} // namespace

const Mutator mutators::logical{.name = "logical", .operation = mutate_logical};

} // namespace assay
