#include "equivalence/observable.h"

#include <llvm/Analysis/Loads.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace assay {
namespace {

using namespace llvm;

/// It reads only what calls such as `free` can change, so a repeated check is dropped.
FunctionCallee checker(IRBuilder<>& builder) {
  FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      access_check, builder.getInt1Ty(), builder.getPtrTy(), builder.getInt64Ty());
  auto* function = cast<Function>(callee.getCallee());
  function->setMemoryEffects(MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref));
  function->setDoesNotThrow();
  return callee;
}

/// Also through a call, which may return its argument.
bool may_point_to_local(const Value* pointer) {
  SmallVector<const Value*, 4> objects;
  getUnderlyingObjects(pointer, objects);
  return any_of(objects, [](const Value* object) {
    const auto* call = dyn_cast<CallBase>(object);
    return isa<AllocaInst>(object) ||
           (call != nullptr && any_of(call->args(), [](const Value* argument) {
              return isa<AllocaInst>(getUnderlyingObject(argument));
            }));
  });
}

/// UndefinedBehaviorSanitizer reports one that wraps around or starts from null.
bool is_bare_pointer_sum(const Instruction& instruction) {
  const auto* sum = dyn_cast<GetElementPtrInst>(&instruction);
  return sum != nullptr && sum->getType()->isPointerTy() && sum->getNumIndices() == 1 &&
         none_of(sum->users(), [&](const User* user) {
           return getLoadStorePointerOperand(user) == sum &&
                  cast<Instruction>(user)->getParent() == sum->getParent();
         });
}

bool is_inside_a_variable(const Value* pointer, const Value* size, const DataLayout& layout) {
  const auto* bytes = dyn_cast<ConstantInt>(size);
  return bytes != nullptr &&
         isa<AllocaInst, GlobalVariable>(pointer->stripInBoundsConstantOffsets()) &&
         isDereferenceableAndAlignedPointer(
             pointer, Align(1),
             bytes->getValue().zextOrTrunc(layout.getIndexTypeSizeInBits(pointer->getType())),
             layout);
}

void check_access(IRBuilder<>& builder, Value* pointer, Value* size) {
  const DataLayout& layout = builder.GetInsertBlock()->getModule()->getDataLayout();
  // A constant address is that from which `with_unknown_locals` fills a variable.
  const bool is_filling =
      isa<ConstantExpr>(pointer) && !isa<GlobalValue>(pointer->stripInBoundsConstantOffsets());
  if (!is_filling && !is_inside_a_variable(pointer, size, layout)) {
    builder.CreateCall(checker(builder),
                       {builder.CreatePointerBitCastOrAddrSpaceCast(pointer, builder.getPtrTy()),
                        builder.CreateZExtOrTrunc(size, builder.getInt64Ty())});
  }
}

} // namespace

void keep_calls(Module& module) {
  for (Function& function : module) {
    if (!function.isDeclaration() || function.isIntrinsic()) {
      continue;
    }
    function.removeFnAttr(Attribute::WillReturn);
    for (User* user : function.users()) {
      if (auto* call = dyn_cast<CallBase>(user)) {
        call->removeFnAttr(Attribute::WillReturn);
        call->removeFnAttr(Attribute::Builtin);
        call->addFnAttr(Attribute::NoBuiltin);
      }
    }
  }
}

Function* with_kept_addresses_hidden(Function* function) {
  for (Instruction& instruction : instructions(function)) {
    auto* store = dyn_cast<StoreInst>(&instruction);
    Value* value = store != nullptr ? store->getValueOperand() : nullptr;
    IRBuilder<> builder(&instruction);
    if (value != nullptr && value->getType() == builder.getPtrTy() && may_point_to_local(value)) {
      FunctionCallee hide = function->getParent()->getOrInsertFunction(
          "__assay_address", builder.getPtrTy(), builder.getPtrTy());
      CallInst* hidden = builder.CreateCall(hide, value);
      hidden->setDoesNotAccessMemory(); // It need not return, so it is never dropped.
      hidden->setDoesNotThrow();
      store->setOperand(0, hidden);
    }
  }
  return function;
}

void mark_accesses(Function& function) {
  const DataLayout& layout = function.getParent()->getDataLayout();
  for (Instruction& instruction : instructions(function)) {
    IRBuilder<> builder(&instruction);
    if (auto* fill = dyn_cast<MemIntrinsic>(&instruction)) {
      check_access(builder, fill->getRawDest(), fill->getLength());
      if (auto* copy = dyn_cast<MemTransferInst>(fill)) {
        check_access(builder, copy->getRawSource(), copy->getLength());
      }
    } else if (Value* pointer = getLoadStorePointerOperand(&instruction)) {
      const TypeSize size = layout.getTypeStoreSize(getLoadStoreType(&instruction));
      check_access(builder, pointer, builder.getInt64(size.getKnownMinValue()));
    } else if (is_bare_pointer_sum(instruction)) {
      builder.SetInsertPoint(instruction.getNextNode());
      check_access(builder, &instruction, builder.getInt64(0));
    }
  }
}

} // namespace assay
