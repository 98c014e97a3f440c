#include "equivalence/observable.h"

#include <llvm/Analysis/Loads.h>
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
    }
  }
}

} // namespace assay
