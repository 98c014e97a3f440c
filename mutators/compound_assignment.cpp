// Swaps the operator of a compound assignment.
#include "mutators/swap.h"

#include <array>

namespace assay {
namespace {

using namespace clang;

constexpr std::array compound_assignment_swaps{
    Swap{OO_PlusEqual, OO_MinusEqual, Operands::offsets, "{b} != 0", 0},
    Swap{OO_MinusEqual, OO_PlusEqual, Operands::offsets, "{b} != 0", 0},
    Swap{OO_StarEqual, OO_SlashEqual, Operands::numbers, "{b} != 1", 1},
    Swap{OO_SlashEqual, OO_StarEqual, Operands::numbers, "{b} != 1", 1},
    Swap{OO_PercentEqual, OO_SlashEqual, Operands::integers, "{a} != 0"},
    Swap{OO_AmpEqual, OO_PipeEqual, Operands::integers, "{a} != {b}"},
    Swap{OO_PipeEqual, OO_AmpEqual, Operands::integers, "{a} != {b}"},
    Swap{OO_CaretEqual, OO_PipeEqual, Operands::integers, "({a} & {b}) != 0", 0},
    Swap{OO_LessLessEqual, OO_GreaterGreaterEqual, Operands::integers, "{b} != 0", 0},
    Swap{OO_GreaterGreaterEqual, OO_LessLessEqual, Operands::integers, "{b} != 0", 0},
};

void mutate_compound_assignment(Site& site, const Operation& operation) {
  offer_swaps(site, operation, compound_assignment_swaps);
}

} // namespace

const Mutator mutators::compound_assignment{.name = "compound_assignment",
                                            .operation = mutate_compound_assignment};

} // namespace assay
