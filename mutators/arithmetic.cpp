// Swaps the arithmetic operators.
#include "mutators/swap.h"

#include <array>

namespace assay {
namespace {

using namespace clang;

constexpr std::array arithmetic_swaps{
    Swap{OO_Plus, OO_Minus, Operands::offsets, "{b} != 0", 0},
    Swap{OO_Minus, OO_Plus, Operands::offsets, "{b} != 0", 0},
    Swap{OO_Star, OO_Slash, Operands::numbers, "{b} != 1", 1},
    Swap{OO_Slash, OO_Star, Operands::numbers, "{b} != 1 && {a} != 0", 1},
    Swap{OO_Percent, OO_Slash, Operands::integers, "{a} != 0"},
};

void mutate_arithmetic(Site& site, const Operation& operation) {
  if (operation.is_binary()) {
    offer_swaps(site, operation, arithmetic_swaps);
  }
}

} // namespace

const Mutator mutators::arithmetic{.name = "arithmetic", .operation = mutate_arithmetic};

} // namespace assay
