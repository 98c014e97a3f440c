#pragma once

#include <llvm/IR/Function.h>

namespace assay {

/// The same for two functions of one module that have the same instructions, in whatever order
/// their blocks lie. Never 0.
std::uint64_t hash_of_code(const llvm::Function& function);

} // namespace assay
