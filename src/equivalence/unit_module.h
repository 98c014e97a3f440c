#pragma once

#include "rewrite/planner.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

namespace assay {

/// The unit as IR that is fit to be optimised, but has not been.
struct UnitModule {
  std::unique_ptr<llvm::Module> module; ///< Null if it does not compile.
  std::string errors;
};

UnitModule compile_to_module(const Unit& unit, const PlanInput& input, llvm::LLVMContext& context);

} // namespace assay
