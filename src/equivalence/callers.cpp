#include "equivalence/callers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/SimplifyQuery.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace assay {
namespace {

using namespace llvm;

bool has_known_callers(const Function& function) {
  return function.hasLocalLinkage() && !function.isVarArg() && !function.use_empty() &&
         all_of(function.uses(), [&](const llvm::Use& use) {
           const auto* call = dyn_cast<CallBase>(use.getUser());
           return call != nullptr && call->isCallee(&use) &&
                  call->getFunctionType() == function.getFunctionType();
         });
}

bool is_test_for_zero(const User& user) {
  const auto* comparison = dyn_cast<ICmpInst>(&user);
  return comparison != nullptr && comparison->isEquality() &&
         any_of(comparison->operands(), [](const Value* side) {
           return isa<Constant>(side) && cast<Constant>(side)->isNullValue();
         });
}

} // namespace

Callers::Callers(const std::vector<Function*>& functions, Simplifier simplified) {
  SetVector<Function*> involved(functions.begin(), functions.end());
  SetVector<Function*> callers;
  for (std::size_t next = 0; next < involved.size(); ++next) {
    if (has_known_callers(*involved[next])) {
      calls_.try_emplace(involved[next]);
      for (User* user : involved[next]->users()) {
        involved.insert(cast<CallBase>(user)->getFunction());
        callers.insert(cast<CallBase>(user)->getFunction());
      }
    }
  }
  std::set<const Function*> unknown;
  for (Function* caller : callers) {
    Function* copy = simplified(*caller);
    for (const Instruction& instruction : instructions(copy != nullptr ? copy : caller)) {
      const auto* call = dyn_cast<CallBase>(&instruction);
      if (call != nullptr && copy == nullptr) {
        unknown.insert(call->getCalledFunction());
      } else if (call != nullptr && calls_.contains(call->getCalledFunction())) {
        calls_[call->getCalledFunction()].push_back(call);
      }
    }
    if (copy != nullptr) {
      originals_[copy] = caller;
      dominators_[copy].recalculate(*copy);
    }
  }
  std::erase_if(calls_,
                [&](const auto& one) { return one.second.empty() || unknown.contains(one.first); });
  drop_parameters_that_may_be_null();
}

/// It starts from all of them, so that functions which pass a pointer round in a circle keep it.
void Callers::drop_parameters_that_may_be_null() {
  for (const auto& [function, calls] : calls_) {
    for (const Argument& parameter : function->args()) {
      if (parameter.getType()->isPointerTy()) {
        never_null_.emplace(function, parameter.getArgNo());
      }
    }
  }
  const auto may_be_null = [&](const Parameter& parameter) {
    return !all_of(calls_.at(parameter.first), [&](const CallBase* call) {
      return is_never_null(call->getArgOperand(parameter.second), *call);
    });
  };
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (const Parameter& parameter : std::set(never_null_)) {
      has_changed = (may_be_null(parameter) && never_null_.erase(parameter) > 0) || has_changed;
    }
  }
}

bool Callers::is_never_null(const Value* pointer, const CallBase& call) {
  if (const auto* passed_on = dyn_cast<Argument>(pointer);
      passed_on != nullptr &&
      never_null_.contains({originals_.at(call.getFunction()), passed_on->getArgNo()})) {
    return true;
  }
  const Value* base = pointer->stripInBoundsConstantOffsets();
  const auto* global = dyn_cast<GlobalValue>(base);
  return isa<AllocaInst>(base) || (global != nullptr && !global->hasExternalWeakLinkage()) ||
         isKnownNonZero(pointer,
                        SimplifyQuery(call.getModule()->getDataLayout(),
                                      &dominators_.at(call.getFunction()), nullptr, &call));
}

Callers::Use Callers::use_of_result(const Function& function, std::set<const Value*>& seen) const {
  if (!calls_.contains(&function)) {
    return Use::value;
  }
  Use use = Use::none;
  for (const CallBase* call : calls_.at(&function)) {
    use = std::max(use, use_of(*call, seen));
  }
  return use;
}

Callers::Use Callers::use_of(const Value& value, std::set<const Value*>& seen) const {
  Use use = Use::none;
  if (!seen.insert(&value).second) {
    return use;
  }
  for (const User* user : value.users()) {
    if (const auto* passed_on = dyn_cast<ReturnInst>(user)) {
      use = std::max(use, use_of_result(*originals_.at(passed_on->getFunction()), seen));
    } else if (isa<PHINode, ZExtInst, SExtInst>(user)) {
      use = std::max(use, use_of(*user, seen));
    } else {
      use = std::max(use, is_test_for_zero(*user) ? Use::truth : Use::value);
    }
  }
  return use;
}

void Callers::apply(const Function& function, Function& copy) const {
  if (!calls_.contains(&function)) {
    return;
  }
  for (Argument& parameter : copy.args()) {
    if (never_null_.contains({&function, parameter.getArgNo()})) {
      parameter.addAttr(Attribute::NonNull);
    } else if (parameter.getType()->isIntegerTy()) {
      ConstantRange range = ConstantRange::getEmpty(parameter.getType()->getIntegerBitWidth());
      for (const CallBase* call : calls_.at(&function)) {
        range = range.unionWith(
            computeConstantRange(call->getArgOperand(parameter.getArgNo()), /*ForSigned=*/false));
      }
      if (!range.isFullSet() && !range.isEmptySet()) {
        parameter.addAttr(Attribute::get(copy.getContext(), Attribute::Range, range));
      }
    }
  }
  std::set<const Value*> seen;
  Type* type = copy.getReturnType();
  const Use use = type->isIntegerTy() ? use_of_result(function, seen) : Use::value;
  for (BasicBlock& block : copy) {
    if (auto* exit = dyn_cast<ReturnInst>(block.getTerminator());
        exit != nullptr && use != Use::value) {
      IRBuilder<> builder(exit);
      exit->setOperand(
          0, use == Use::none
                 ? Constant::getNullValue(type)
                 : builder.CreateZExt(builder.CreateIsNotNull(exit->getReturnValue()), type));
    }
  }
}

} // namespace assay
