// What a file shows about a function that only it can call: which arguments the function can get,
// and how much of its result is used.
#pragma once

#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <map>
#include <set>

namespace assay {

class Callers {
public:
  /// Gives a copy of a function without any mutant, with its variables in registers; or null.
  using Simplifier = llvm::function_ref<llvm::Function*(llvm::Function&)>;

  /// The module must hold no copies of functions yet.
  Callers(const std::vector<llvm::Function*>& functions, Simplifier simplified);

  /// Tells `copy` what holds for the arguments of `function`, and makes it return only as much as
  /// the callers of that look at.
  void apply(const llvm::Function& function, llvm::Function& copy) const;

private:
  enum class Use { none, truth, value };
  using Parameter = std::pair<const llvm::Function*, unsigned>;

  void drop_parameters_that_may_be_null();
  bool is_never_null(const llvm::Value* pointer, const llvm::CallBase& call);
  Use use_of_result(const llvm::Function& function, std::set<const llvm::Value*>& seen) const;
  Use use_of(const llvm::Value& value, std::set<const llvm::Value*>& seen) const;

  /// For each function of which all calls are known: those, in the simplified copies.
  std::map<const llvm::Function*, std::vector<const llvm::CallBase*>> calls_;
  std::map<const llvm::Function*, const llvm::Function*> originals_; ///< By copy.
  std::map<const llvm::Function*, llvm::DominatorTree> dominators_;  ///< By copy.
  std::set<Parameter> never_null_;
};

} // namespace assay
