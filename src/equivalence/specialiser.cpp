#include "equivalence/specialiser.h"

#include "equivalence/callers.h"
#include "equivalence/code_hash.h"
#include "equivalence/lockstep.h"
#include "equivalence/observable.h"
#include "equivalence/undefined.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/FunctionComparator.h>

#include <map>
#include <set>

namespace assay {
namespace {

using namespace llvm;

// Limits in instructions, so that what is proved does not depend on the machine's load.
constexpr unsigned largest_callee_as_written = 250;
constexpr unsigned largest_callee = 25;
constexpr unsigned largest_function = 6000;
constexpr unsigned largest_for_solver = 300;

constexpr std::uint32_t no_switch = UINT32_MAX;

std::uint32_t number_of(const CallInst& call) {
  return static_cast<std::uint32_t>(cast<ConstantInt>(call.getArgOperand(0))->getZExtValue());
}

std::vector<CallBase*> calls_in(Function& function) {
  std::vector<CallBase*> calls;
  for (Instruction& instruction : instructions(function)) {
    if (auto* call = dyn_cast<CallBase>(&instruction);
        call != nullptr && call->getCalledFunction() != nullptr) {
      calls.push_back(call);
    }
  }
  return calls;
}

/// A computed `goto` ties blocks to their function, and a coroutine is not yet what it will be.
bool can_be_copied(const Function& function) {
  return !function.isPresplitCoroutine() && !function.callsFunctionThatReturnsTwice() &&
         none_of(function, [](const BasicBlock& block) { return block.hasAddressTaken(); });
}

/// By a definition that is not weak, or by the program that loads a shared library.
bool can_be_replaced(const Function& function) {
  return function.isInterposable() || (function.hasExternalLinkage() && !function.isDSOLocal());
}

class Specialiser {
public:
  Specialiser(Module& module, Function& switch_function, const SwitchQuestions& questions)
      : switch_(switch_function), questions_(questions) {
    builder_.registerModuleAnalyses(module_analyses_);
    builder_.registerCGSCCAnalyses(graph_analyses_);
    builder_.registerFunctionAnalyses(analyses_);
    builder_.registerLoopAnalyses(loop_analyses_);
    builder_.crossRegisterProxies(loop_analyses_, analyses_, graph_analyses_, module_analyses_);
    keep_calls(module);
    allow_wrapping(module);

    promote_.addPass(SROAPass(SROAOptions::PreserveCFG));
    tidy_.addPass(SimplifyCFGPass());
    tidy_.addPass(SROAPass(SROAOptions::ModifyCFG));
    tidy_.addPass(EarlyCSEPass());
    tidy_.addPass(SimplifyCFGPass());
    fold_.addPass(InstCombinePass());
    fold_.addPass(SimplifyCFGPass());
    optimise_ = builder_.buildFunctionSimplificationPipeline(OptimizationLevel::O2,
                                                             ThinOrFullLTOPhase::None);

    const CallGraph graph(module);
    for (auto cycle = scc_begin(&graph); !cycle.isAtEnd(); ++cycle) {
      for (const CallGraphNode* node : *cycle) {
        if (cycle.hasCycle()) {
          recursive_.insert(node->getFunction());
        }
      }
    }
  }

  /// Before any other copy is made.
  void learn_callers_of(const std::vector<Function*>& functions) {
    callers_.emplace(functions, [&](Function& caller) -> Function* {
      if (!can_be_copied(caller)) {
        return nullptr;
      }
      Function* copy = with_only(no_switch, cautious_copy_of(caller));
      promote_.run(*copy, analyses_);
      mark_accesses(*copy);
      tidy_.run(*copy, analyses_);
      fold_.run(*copy, analyses_);
      return copy;
    });
  }

  void compare(Function& function, const std::vector<std::uint32_t>& switches,
               function_ref<void(std::uint32_t, SwitchAnswer)> report) {
    Function* schema = schema_of(function, all_of(switches, questions_.has_fixed_callers));
    if (schema == nullptr || schema->getInstructionCount() > largest_function) {
      for_each(switches, [&](std::uint32_t number) { report(number, {}); });
      discard(schema);
      return;
    }
    Function* original = specialised(*schema, no_switch);
    std::optional<Lockstep> solver;
    for (const std::uint32_t number : switches) {
      Function* mutant = specialised(*schema, number);
      GlobalNumberState globals;
      const bool differs = FunctionComparator(original, mutant, &globals).compare() != 0;
      const bool is_same = !differs || is_same_for_solver(*schema, number, solver);
      report(number, {is_same && is_defined(*schema, number), differs, hash_of_code(*mutant)});
      discard(mutant);
    }
    discard(original);
    discard(schema);
  }

private:
  /// The function with all its switches, ready to be specialised. Null if it cannot be copied.
  Function* schema_of(Function& function, bool knows_callers) {
    if (!can_be_copied(function)) {
      return nullptr;
    }
    Function* schema = with_callees_inlined(cautious_copy_of(function));
    if (knows_callers && callers_) {
      callers_->apply(function, *schema);
    }
    promote_.run(*schema, analyses_);
    mark_accesses(*schema);
    return schema;
  }

  bool is_same_for_solver(Function& schema, std::uint32_t number, std::optional<Lockstep>& solver) {
    if (!questions_.is_for_solver(number) || schema.getInstructionCount() > largest_for_solver) {
      return false;
    }
    try {
      if (!solver) {
        solver.emplace(z3_ ? *z3_ : z3_.emplace(), schema, switch_);
      }
      return solver->is_same_with(number);
    } catch (const z3::exception&) {
      return false;
    }
  }

  static Function* copy_of(Function& function) {
    ValueToValueMapTy map;
    Function* copy = CloneFunction(&function, map);
    copy->setLinkage(GlobalValue::InternalLinkage);
    copy->setComdat(nullptr);
    copy->removeFnAttr(Attribute::OptimizeNone);
    return copy;
  }

  static Function* cautious_copy_of(Function& function) {
    return with_unknown_locals(with_kept_addresses_hidden(copy_of(function)));
  }

  void discard(Function* copy) {
    if (copy != nullptr) {
      analyses_.clear(*copy, "");
      copy->eraseFromParent();
    }
  }

  Function* with_only(std::uint32_t number, Function* function) const {
    for (CallBase* call : calls_in(*function)) {
      if (call->getCalledFunction() == &switch_) {
        const bool is_on = number_of(cast<CallInst>(*call)) == number;
        call->replaceAllUsesWith(ConstantInt::get(call->getType(), is_on ? 1 : 0));
        call->eraseFromParent();
      }
    }
    return function;
  }

  Function* specialised(Function& schema, std::uint32_t number) {
    Function* copy = with_only(number, copy_of(schema));
    tidy_.run(*copy, analyses_);
    optimise_.run(*copy, analyses_);
    return copy;
  }

  bool is_defined(Function& schema, std::uint32_t number) {
    Function* copy = with_only(number, copy_of(schema));
    const bool is_undefined = is_plainly_undefined(*copy);
    discard(copy);
    return !is_undefined;
  }

  /// Without this, each `size()` and `operator[]` of C++ would be a call that could do anything.
  Function* with_callees_inlined(Function* caller) {
    for (CallBase* call : calls_in(*caller)) {
      Function* callee = call->getCalledFunction();
      if (Function* body = isa<CallBrInst>(call) ? nullptr : body_to_inline(*callee)) {
        call->setCalledFunction(body);
        InlineFunctionInfo info;
        if (!InlineFunction(*call, info).isSuccess()) {
          call->setCalledFunction(callee);
        }
      }
    }
    return caller;
  }

  /// The callee without any mutant, if it is small. A recursive one is never inlined: that would
  /// assume of the inner calls what is to be proved.
  Function* body_to_inline(Function& callee) {
    const auto [known, is_new] = bodies_.try_emplace(&callee);
    if (is_new && !callee.isDeclaration() && !can_be_replaced(callee) && !callee.isVarArg() &&
        !recursive_.contains(&callee) && can_be_copied(callee) &&
        callee.getInstructionCount() <= largest_callee_as_written &&
        isInlineViable(callee).isSuccess()) {
      Function* body = with_callees_inlined(with_only(no_switch, cautious_copy_of(callee)));
      tidy_.run(*body, analyses_);
      known->second = body->getInstructionCount() <= largest_callee ? body : nullptr;
    }
    return known->second;
  }

  Function& switch_;
  const SwitchQuestions& questions_;
  std::optional<Callers> callers_;
  std::optional<z3::context> z3_;
  PassBuilder builder_;
  // They refer to each other, and must be destroyed in the reverse of this order.
  LoopAnalysisManager loop_analyses_;
  FunctionAnalysisManager analyses_;
  CGSCCAnalysisManager graph_analyses_;
  ModuleAnalysisManager module_analyses_;
  FunctionPassManager promote_;
  FunctionPassManager tidy_;
  FunctionPassManager fold_; ///< What is left of a switch that is off.
  FunctionPassManager optimise_;
  std::set<const Function*> recursive_;
  std::map<const Function*, Function*> bodies_;
};

} // namespace

void compare_switches(Module& module, const SwitchQuestions& questions,
                      function_ref<void(std::uint32_t, SwitchAnswer)> report) {
  Function* switch_function = module.getFunction("__assay_switch");
  if (switch_function == nullptr) {
    return;
  }
  MapVector<Function*, std::set<std::uint32_t>> holders;
  for (User* user : switch_function->users()) {
    auto& call = cast<CallInst>(*user);
    holders[call.getFunction()].insert(number_of(call));
  }
  std::vector<Function*> with_fixed_callers;
  for (const auto& [function, switches] : holders) {
    if (any_of(switches, questions.has_fixed_callers)) {
      with_fixed_callers.push_back(function);
    }
  }
  Specialiser specialiser(module, *switch_function, questions);
  specialiser.learn_callers_of(with_fixed_callers);
  for (const auto& [function, switches] : holders) {
    std::vector<std::uint32_t> open;
    copy_if(switches, std::back_inserter(open), questions.is_open);
    if (!open.empty()) {
      specialiser.compare(*function, open, report);
    }
  }
}

} // namespace assay
