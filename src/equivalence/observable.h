// Keeps the optimiser from dropping what the language calls unobservable, and a sanitizer or a
// failing allocator sees all the same.
#pragma once

#include <llvm/IR/Module.h>

namespace assay {

constexpr const char* access_check = "__assay_access";

/// Every call of a function outside the module stays, be it `new`, `free` or an unused `strlen`.
void keep_calls(llvm::Module& module);

/// Puts a check that cannot be dropped before each access that may lie outside its object. The
/// function's plain local variables must have become registers.
void mark_accesses(llvm::Function& function);

} // namespace assay
