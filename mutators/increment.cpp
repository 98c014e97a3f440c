// Swaps `++` and `--`.
#include "mutators/swap.h"

#include <array>

namespace assay {
namespace {

using namespace clang;

constexpr std::array increment_swaps{
    Swap{OO_PlusPlus, OO_MinusMinus, Operands::offsets},
    Swap{OO_MinusMinus, OO_PlusPlus, Operands::offsets},
};

void mutate_increment(Site& site, const Operation& operation) {
  offer_swaps(site, operation, increment_swaps);
}

} // namespace

const Mutator mutators::increment{.name = "increment", .operation = mutate_increment};

} // namespace assay
