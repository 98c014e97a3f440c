// Keeps the optimiser from using a mutant's undefined behaviour to make it match the original.
#pragma once

#include <llvm/IR/Function.h>

namespace assay {

/// Numbers and pointers wrap around from now on, as under -fwrapv.
void allow_wrapping(llvm::Module& module);

/// Gives each local variable, and the slot for the result, a first value that nothing is known of.
llvm::Function* with_unknown_locals(llvm::Function* function);

/// Whether it shifts too far, divides by zero or copies past an object, by a constant amount.
/// Folds the function's constants on the way.
bool is_plainly_undefined(llvm::Function& function);

} // namespace assay
