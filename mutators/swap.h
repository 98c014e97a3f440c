// Replaces one operator by another, for the families that are a table of such swaps.
#pragma once

#include "mutators/mutator.h"

namespace assay {

/// The built-in operands for which the replacement compiles and means something.
enum class Operands {
  any,
  numbers,
  integers,
  offsets, ///< Numbers, or a pointer on the left and an integer on the right.
};

struct Swap {
  OperatorKind from;
  OperatorKind to;
  Operands operands = Operands::any;
  /// When the two differ for integers and pointers, in terms of `{a}` and `{b}`. Empty if they
  /// always may. It must not overflow or trap, since the probe evaluates it.
  std::string_view differs = {};
  /// A right operand with which the two give the same result, such as 0 for `+` and `-`.
  std::optional<int> neutral = std::nullopt;
};

/// Offers each swap in the table that applies to this operation.
void offer_swaps(Site& site, const Operation& operation, std::span<const Swap> table);

} // namespace assay
