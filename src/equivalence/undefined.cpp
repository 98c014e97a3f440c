#include "equivalence/undefined.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/MemoryBuiltins.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

namespace assay {
namespace {

using namespace llvm;

/// Folds only what a constant switch leaves behind, and never exploits undefined behaviour.
Value* folded(Instruction& instruction, const DataLayout& layout) {
  if (auto* choice = dyn_cast<SelectInst>(&instruction)) {
    const auto* condition = dyn_cast<ConstantInt>(choice->getCondition());
    return condition == nullptr ? nullptr : choice->getOperand(condition->isOne() ? 1 : 2);
  }
  if (const auto* merge = dyn_cast<PHINode>(&instruction)) {
    return merge->hasConstantValue();
  }
  return ConstantFoldInstruction(&instruction, layout);
}

void fold_constants(Function& function) {
  for (bool has_changed = true; has_changed;) {
    has_changed = removeUnreachableBlocks(function);
    for (Instruction& instruction : make_early_inc_range(instructions(function))) {
      if (Value* value = folded(instruction, function.getParent()->getDataLayout());
          value != nullptr && !instruction.use_empty() && !isa<UndefValue>(value)) {
        instruction.replaceAllUsesWith(value);
        has_changed = true;
      }
    }
  }
}

bool overruns(const MemIntrinsic& copy) {
  const auto* length = dyn_cast<ConstantInt>(copy.getLength());
  const auto is_too_small = [&](const Value* object) {
    std::uint64_t size = 0;
    return getObjectSize(object, size, copy.getModule()->getDataLayout(), nullptr) &&
           size < length->getZExtValue();
  };
  const auto* transfer = dyn_cast<MemTransferInst>(&copy);
  return length != nullptr && (is_too_small(copy.getRawDest()) ||
                               (transfer != nullptr && is_too_small(transfer->getRawSource())));
}

bool is_undefined(const Instruction& instruction) {
  if (const auto* copy = dyn_cast<MemIntrinsic>(&instruction)) {
    return overruns(*copy);
  }
  const auto* right =
      instruction.isBinaryOp() ? dyn_cast<ConstantInt>(instruction.getOperand(1)) : nullptr;
  return right != nullptr && (instruction.isShift() ? right->getValue().uge(right->getBitWidth())
                                                    : instruction.isIntDivRem() && right->isZero());
}

} // namespace

void allow_wrapping(Module& module) {
  for (Function& function : module) {
    for (Instruction& instruction : instructions(function)) {
      const auto* address = dyn_cast<GetElementPtrInst>(&instruction);
      const bool is_of_field = address != nullptr && address->getNumIndices() == 2 &&
                               address->getSourceElementType()->isStructTy();
      if (!is_of_field) {
        instruction.dropPoisonGeneratingFlags();
      }
    }
  }
}

Function* with_unknown_locals(Function* function) {
  constexpr std::uint64_t nowhere = 0xAAAA'AAAA'AAAA'AAA0;
  BasicBlock& entry = function->getEntryBlock();
  IRBuilder<> builder(&*entry.getFirstNonPHIOrDbgOrAlloca());
  Value* unknown = builder.CreateIntToPtr(builder.getInt64(nowhere), builder.getPtrTy());
  for (auto* local = dyn_cast<AllocaInst>(&entry.front()); local != nullptr;
       local = dyn_cast<AllocaInst>(local->getNextNode())) {
    if (const auto size = local->getAllocationSize(function->getParent()->getDataLayout());
        size && !size->isScalable()) {
      builder.CreateMemCpy(local, local->getAlign(), unknown, Align(1), size->getFixedValue());
    }
  }
  return function;
}

bool is_plainly_undefined(Function& function) {
  fold_constants(function);
  return any_of(instructions(function), is_undefined);
}

} // namespace assay
