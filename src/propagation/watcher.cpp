#include "propagation/watcher.h"

#include "propagation/shape.h"
#include "support/glob.h"
#include "support/text.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace assay {
namespace {

using namespace llvm;
using PlaceKind = NotePlace::Kind;

/// Without scopes or parameters. Empty for a call through a pointer.
std::string name_called_by(const CallBase& call) {
  const auto* callee = dyn_cast<GlobalValue>(call.getCalledOperand());
  if (const auto* fill = dyn_cast<MemIntrinsic>(&call)) {
    return isa<MemSetInst>(fill) ? "memset" : "memcpy";
  }
  std::string symbol = callee != nullptr ? callee->getName().str() : "";
  ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str()) || !demangler.isFunction()) {
    return symbol;
  }
  const std::unique_ptr<char, decltype(&std::free)> name(
      demangler.getFunctionBaseName(nullptr, nullptr), &std::free);
  return name != nullptr ? name.get() : std::move(symbol);
}

const DIVariable* variable_at(Value* address) {
  if (const auto* global = dyn_cast<GlobalVariable>(address)) {
    SmallVector<DIGlobalVariableExpression*, 1> described;
    global->getDebugInfo(described);
    return described.empty() || global->isConstant() ? nullptr : described[0]->getVariable();
  }
  const auto declared = findDVRDeclares(address);
  return declared.empty() ? nullptr : declared.front()->getVariable();
}

std::vector<Instruction*> instructions_of(Function& function) {
  std::vector<Instruction*> all;
  for (Instruction& instruction : instructions(function)) {
    all.push_back(&instruction);
  }
  return all;
}

class Watcher {
public:
  Watcher(Module& module, const Watch& watch, const PlanInput& input, std::uint32_t first)
      : module_(module), watch_(watch), input_(input), next_(first), builder_(module.getContext()) {
  }

  void watch(Function& function) {
    const DISubprogram* described = function.getSubprogram();
    if (described == nullptr) {
      return;
    }
    function_ = &function;
    const std::vector<Instruction*> all = instructions_of(function);
    if (any_of(all, [&](const Instruction* one) { return is_the_switch(*one); })) {
      for_each(all, [&](Instruction* one) { note_effect(*one); });
      note_what_leaves(all);
    } else if (input_.test_files.contains(file_of(*described))) {
      for (Instruction* one : all) {
        if (auto* call = dyn_cast<CallBase>(one); call != nullptr && is_under_test(*call)) {
          note_what_is_held(*call);
        }
      }
    }
  }

  NotePlaces places;

private:
  const std::string& file_of(const DIScope& scope) {
    const auto [known, is_new] = files_.try_emplace(scope.getFile());
    if (is_new) {
      std::error_code ignored;
      known->second = input_.name_of(fs::weakly_canonical(
          fs::path(scope.getDirectory().str()) / scope.getFilename().str(), ignored));
    }
    return known->second;
  }

  bool is_the_switch(const Instruction& instruction) const {
    const auto* call = dyn_cast<CallBase>(&instruction);
    const auto* point = call != nullptr && call->getCalledOperand()->getName() == "__assay_hit"
                            ? dyn_cast<ConstantInt>(call->getArgOperand(0))
                            : nullptr;
    return point != nullptr && point->getZExtValue() == watch_.point;
  }

  /// Not what frees its argument, since nothing is left of that to look at.
  bool is_under_test(const CallBase& call) const {
    const std::string name = name_called_by(call);
    const bool frees = call.getType()->isVoidTy() &&
                       any_name_matches({"~*", "*free*", "*delete*", "*destroy*"}, to_lower(name));
    return !call.isInlineAsm() && !frees && (name.empty() || watch_.functions.contains(name));
  }

  Value* in_memory(Value* value) {
    if (value->getType()->isIntegerTy(1)) {
      value = builder_.CreateZExt(value, builder_.getInt8Ty());
    }
    Value* slot = IRBuilder<>(&function_->getEntryBlock().front()).CreateAlloca(value->getType());
    builder_.CreateStore(value, slot);
    return slot;
  }

  /// At the builder's place.
  void note(PlaceKind kind, const Instruction& where, const std::string& subject, Value* address,
            std::vector<NotedValue> values) {
    if (values.empty()) {
      return;
    }
    std::vector<std::uint32_t> recipe;
    for (const NotedValue& value : values) {
      recipe.push_back(static_cast<std::uint32_t>(value.offsets.size()));
      recipe.insert(recipe.end(), value.offsets.begin(), value.offsets.end());
      recipe.push_back(static_cast<std::uint32_t>(value.size));
    }
    recipe.push_back(0);
    Constant* table = ConstantDataArray::get(module_.getContext(), recipe);
    const FunctionCallee noter =
        module_.getOrInsertFunction("__assay_note", builder_.getVoidTy(), builder_.getInt32Ty(),
                                    builder_.getPtrTy(), builder_.getPtrTy());
    builder_.CreateCall(noter, {builder_.getInt32(next_), address,
                                new GlobalVariable(module_, table->getType(), /*isConstant=*/true,
                                                   GlobalValue::PrivateLinkage, table)});
    const DISubprogram& function = *function_->getSubprogram();
    const unsigned line = where.getDebugLoc() ? where.getDebugLoc().getLine() : 0;
    places[next_++] = {kind, file_of(function), line != 0 ? line : function.getLine(), subject,
                       std::move(values)};
  }

  void note_variable(PlaceKind kind, const Instruction& where, const std::string& subject,
                     Value* address) {
    if (const DIVariable* variable = variable_at(address)) {
      note(kind, where, subject, address,
           values_in(variable->getType(), variable->getName().str(),
                     kind == PlaceKind::held ? Members::public_only : Members::all));
    }
  }

  /// Of a pointer, only its place in its page counts, since the pages may move from run to run.
  Value* digest_of(ArrayRef<Value*> operands) {
    Value* sum = builder_.getInt64(0);
    for (Value* operand : operands) {
      Type* type = operand->getType();
      if (type->isFloatingPointTy()) {
        operand = builder_.CreateBitCast(operand, builder_.getIntNTy(type->getScalarSizeInBits()));
      } else if (type->isPointerTy()) {
        constexpr unsigned bits_in_page = 12;
        operand = builder_.CreatePtrToInt(operand, builder_.getIntNTy(bits_in_page));
      } else if (!type->isIntegerTy()) {
        continue;
      }
      constexpr std::uint64_t odd = 0x9E37'79B9'7F4A'7C15;
      sum = builder_.CreateAdd(builder_.CreateMul(sum, builder_.getInt64(odd)),
                               builder_.CreateZExtOrTrunc(operand, builder_.getInt64Ty()));
    }
    return sum;
  }

  /// A switch's copy of the code has temporaries of its own, so addresses on the stack tell
  /// nothing.
  void note_effect(Instruction& instruction) {
    std::string subject;
    if (const auto* call = dyn_cast<CallBase>(&instruction)) {
      const std::string name = name_called_by(*call);
      if (name.starts_with("__assay_") || name.starts_with("llvm.") || call->isInlineAsm()) {
        return;
      }
      subject = name.empty() ? "a call through a pointer" : "a call of `" + name + "`";
    } else if (const auto* store = dyn_cast<StoreInst>(&instruction)) {
      const auto* local = dyn_cast<AllocaInst>(store->getPointerOperand());
      subject = local != nullptr && isAllocaPromotable(local) ? "" : "a write to memory";
    } else if (isa<ReturnInst>(instruction)) {
      subject = "what it returns";
    }
    if (subject.empty()) {
      return;
    }
    SmallVector<Value*, 8> numbers;
    SmallVector<Value*, 8> pointers;
    for (Value* operand : instruction.operand_values()) {
      if (!operand->getType()->isPointerTy()) {
        numbers.push_back(operand);
      } else if (!isa<AllocaInst>(getUnderlyingObject(operand)) &&
                 !operand->getName().starts_with("llvm.")) {
        pointers.push_back(operand);
      }
    }
    builder_.SetInsertPoint(&instruction);
    for (const auto& operands : {numbers, pointers}) { // So that one which varies hides no other.
      note(PlaceKind::effect, instruction, subject, in_memory(digest_of(operands)),
           {{.offsets = {0}, .size = sizeof(std::uint64_t)}});
    }
  }

  /// The variable that a parameter is put into, which the function may go on to change.
  static const DIVariable* variable_for(Argument& argument) {
    for (User* user : argument.users()) {
      if (auto* store = dyn_cast<StoreInst>(user);
          store != nullptr && store->getValueOperand() == &argument) {
        return variable_at(store->getPointerOperand());
      }
    }
    return nullptr;
  }

  void note_exit(ReturnInst& exit, const SetVector<Value*>& globals) {
    const DISubprogram& described = *function_->getSubprogram();
    const std::string name = described.getName().str();
    const DITypeRefArray types = described.getType()->getTypeArray();
    const DIType* result = types.size() > 0 ? types[0] : nullptr;
    builder_.SetInsertPoint(&exit);
    if (function_->hasStructRetAttr() || exit.getReturnValue() != nullptr) {
      note(PlaceKind::leaving, exit, name,
           function_->hasStructRetAttr() ? function_->getArg(0) : in_memory(exit.getReturnValue()),
           values_in(result, "result", Members::all));
    }
    for (Argument& argument : function_->args()) {
      const DIVariable* variable = variable_for(argument);
      if (variable != nullptr && can_write_through(variable->getType())) {
        note(PlaceKind::leaving, exit, name, in_memory(&argument),
             values_in(variable->getType(), variable->getName().str(), Members::all));
      }
    }
    for (Value* global : globals) {
      note_variable(PlaceKind::leaving, exit, name, global);
    }
  }

  void note_what_leaves(const std::vector<Instruction*>& all) {
    SetVector<Value*> globals;
    for (Instruction* one : all) {
      auto* store = dyn_cast<StoreInst>(one);
      if (Value* object =
              store != nullptr ? getUnderlyingObject(store->getPointerOperand()) : nullptr;
          isa_and_nonnull<GlobalVariable>(object)) {
        globals.insert(object);
      }
    }
    for (Instruction* one : all) {
      if (auto* exit = dyn_cast<ReturnInst>(one)) {
        note_exit(*exit, globals);
      }
    }
  }

  /// The store that puts a call's result, or a part of it, into a variable.
  static StoreInst* keeper_of(Value& result) {
    StoreInst* last = nullptr;
    for (User* user : result.users()) {
      auto* store = dyn_cast<StoreInst>(user);
      if (isa<CastInst, ExtractValueInst>(user)) {
        store = keeper_of(*user);
      }
      if (store != nullptr &&
          variable_at(getUnderlyingObject(store->getPointerOperand())) != nullptr &&
          (last == nullptr ||
           (last->getParent() == store->getParent() && last->comesBefore(store)))) {
        last = store;
      }
    }
    return last;
  }

  void note_bare_result(CallBase& call, const std::string& name) {
    Type* type = call.getType();
    if (!type->isIntOrPtrTy() && !type->isFloatTy() && !type->isDoubleTy()) {
      return;
    }
    using Kind = NotedValue::Kind;
    const Kind of_number = call.hasRetAttr(Attribute::ZExt) ? Kind::unsigned_number : Kind::number;
    const Kind of_integer = type->isIntegerTy(1) ? Kind::truth : of_number;
    const Kind of_other = type->isPointerTy() ? Kind::pointer : Kind::real;
    const auto size = static_cast<std::int32_t>(module_.getDataLayout().getTypeStoreSize(type));
    note(PlaceKind::held, call, name, in_memory(&call),
         {{"result", type->isIntegerTy() ? of_integer : of_other, {0}, std::min(size, 8)}});
  }

  void note_what_is_held(CallBase& call) {
    const std::string name = name_called_by(call);
    const auto* may_throw = dyn_cast<InvokeInst>(&call);
    if (may_throw != nullptr && may_throw->getNormalDest()->getSinglePredecessor() == nullptr) {
      return;
    }
    StoreInst* keeper = keeper_of(call);
    builder_.SetInsertPoint(may_throw != nullptr
                                ? &*may_throw->getNormalDest()->getFirstInsertionPt()
                                : call.getNextNode());
    if (keeper == nullptr) {
      note_bare_result(call, name);
    }
    for (Value* argument : call.args()) {
      if (argument->getType()->isPointerTy()) {
        auto* pointer = dyn_cast<LoadInst>(argument);
        note_variable(
            PlaceKind::held, call, name,
            getUnderlyingObject(pointer != nullptr ? pointer->getPointerOperand() : argument));
      }
    }
    if (keeper != nullptr) {
      builder_.SetInsertPoint(keeper->getNextNode());
      note_variable(PlaceKind::held, call, name, getUnderlyingObject(keeper->getPointerOperand()));
    }
  }

  Module& module_;
  const Watch& watch_;
  const PlanInput& input_;
  std::uint32_t next_;
  IRBuilder<> builder_;
  Function* function_ = nullptr;
  std::map<const DIFile*, std::string> files_;
};

} // namespace

NotePlaces add_notes(Module& module, const Watch& watch, const PlanInput& input,
                     std::uint32_t first) {
  Watcher watcher(module, watch, input, first);
  for (Function& function : module) {
    watcher.watch(function);
  }
  return std::move(watcher.places);
}

} // namespace assay
