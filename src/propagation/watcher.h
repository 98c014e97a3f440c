// Adds the calls of `__assay_note` to a module that has debug information and is not optimised.
#pragma once

#include "propagation/watched_unit.h"

#include <llvm/IR/Module.h>

namespace assay {

/// The places get numbers from `first` on.
NotePlaces add_notes(llvm::Module& module, const Watch& watch, const PlanInput& input,
                     std::uint32_t first);

} // namespace assay
