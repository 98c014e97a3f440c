// Asks Z3 whether a function does the same with a switch on as with it off.
//
// What a run does is its *history*: a term that lists each call, store and fault, and how it ended.
// All that it reads is an unknown function of the history so far. A loop is cut at its head, where
// its variables go into the history and come back unknown. So one turn stands for all, and by
// induction two runs with equal histories keep in step for ever.
#pragma once

#include "equivalence/terms.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace assay {

class Lockstep {
public:
  /// `schema` has its variables in registers and its accesses marked, and calls `switch_function`.
  Lockstep(z3::context& context, llvm::Function& schema, const llvm::Function& switch_function);

  /// False too if it cannot be told within a fixed number of the solver's steps.
  bool is_same_with(std::uint32_t number);

private:
  class Run;

  const llvm::Function& switch_;
  Terms terms_;
  std::vector<const llvm::BasicBlock*> order_; ///< Empty if a loop can be entered in its middle.
  llvm::SmallPtrSet<const llvm::BasicBlock*, 8> loop_heads_;
  z3::expr_vector known_; ///< What holds of the arguments, and of the original's stores.
  std::optional<z3::expr> original_;
};

} // namespace assay
