// Keeps the optimiser from dropping what the language calls unobservable, and a sanitizer or a
// failing allocator sees all the same.
#pragma once

#include <llvm/IR/Module.h>

namespace assay {

constexpr const char* access_check = "__assay_access";

/// Every call of a function outside the module stays, be it `new`, `free` or an unused `strlen`.
void keep_calls(llvm::Module& module);

/// A pointer to a local variable may be used after the variable's scope has ended. So one that is
/// stored anywhere becomes a pointer that nothing is known of.
llvm::Function* with_kept_addresses_hidden(llvm::Function* function);

/// Puts a check that cannot be dropped before each access that may lie outside its object, and
/// after each sum of a pointer and a number that is not accessed at once. The function's plain
/// local variables must have become registers.
void mark_accesses(llvm::Function& function);

} // namespace assay
