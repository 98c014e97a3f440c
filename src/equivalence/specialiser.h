#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/Module.h>

namespace assay {

/// For each function and each switch in it that `is_open`, tells `report` whether the function
/// optimises to the same code with that switch on as with all of them off.
void compare_switches(llvm::Module& module, llvm::function_ref<bool(std::uint32_t)> is_open,
                      llvm::function_ref<void(std::uint32_t, bool is_same)> report);

} // namespace assay
