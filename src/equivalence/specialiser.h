#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/Module.h>

namespace assay {

/// What the caller of `compare_switches` knows of each switch, by its number.
struct SwitchQuestions {
  llvm::function_ref<bool(std::uint32_t)> is_open;
  /// Whether no test, of today or yet to be written, can call a static function that holds it.
  llvm::function_ref<bool(std::uint32_t)> has_fixed_callers;
  llvm::function_ref<bool(std::uint32_t)> is_for_solver;
};

struct SwitchAnswer {
  bool is_same = false;
  bool needed_solver = false;
  std::uint64_t optimised_code = 0; ///< 0 if it was not optimised.
};

/// For each function and each switch in it that is open, tells `report` whether the function does
/// the same with that switch on as with all of them off.
void compare_switches(llvm::Module& module, const SwitchQuestions& questions,
                      llvm::function_ref<void(std::uint32_t, SwitchAnswer)> report);

} // namespace assay
