// Swaps the bitwise operators, and turns shifts around.
#include "mutators/swap.h"

#include <array>

namespace assay {
namespace {

using namespace clang;

constexpr std::array bitwise_swaps{
    Swap{OO_Amp, OO_Pipe, Operands::integers, "{a} != {b}"},
    Swap{OO_Pipe, OO_Amp, Operands::integers, "{a} != {b}"},
    Swap{OO_Caret, OO_Pipe, Operands::integers, "({a} & {b}) != 0", 0},
    Swap{OO_LessLess, OO_GreaterGreater, Operands::integers, "{a} != 0 && {b} != 0", 0},
    Swap{OO_GreaterGreater, OO_LessLess, Operands::integers, "{a} != 0 && {b} != 0", 0},
};

void mutate_bitwise(Site& site, const Operation& operation) {
  if (operation.is_binary()) {
    offer_swaps(site, operation, bitwise_swaps);
  }
}

} // namespace

const Mutator mutators::bitwise{.name = "bitwise", .operation = mutate_bitwise};

} // namespace assay
