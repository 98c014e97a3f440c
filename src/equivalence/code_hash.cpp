#include "equivalence/code_hash.h"

#include "support/hash.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/raw_ostream.h>

namespace assay {
namespace {

using namespace llvm;

void write_constant(const Constant& constant, raw_ostream& text) {
  if (isa<GlobalValue>(constant)) {
    text << constant.getName();
  } else if (const auto* integer = dyn_cast<ConstantInt>(&constant)) {
    text << integer->getValue();
  } else if (const auto* real = dyn_cast<ConstantFP>(&constant)) {
    text << real->getValue().bitcastToAPInt();
  } else if (const auto* data = dyn_cast<ConstantDataSequential>(&constant)) {
    text << data->getRawDataValues();
  }
  if (isa<ConstantExpr, ConstantAggregate>(constant)) {
    for (const Value* part : constant.operands()) {
      write_constant(cast<Constant>(*part), text << ',');
    }
  }
}

using Numbers = DenseMap<const Value*, unsigned>;

/// In the order of control, since that in which the blocks lie depends on the switches that were
/// there.
Numbers numbers_in(const Function& function) {
  Numbers numbers;
  for (const Argument& argument : function.args()) {
    numbers.try_emplace(&argument, numbers.size() + 1);
  }
  for (const BasicBlock* block : depth_first(&function)) {
    numbers.try_emplace(block, numbers.size() + 1);
    for (const Instruction& instruction : *block) {
      numbers.try_emplace(&instruction, numbers.size() + 1);
    }
  }
  return numbers;
}

void write_operands(const Instruction& instruction, const Numbers& numbers, raw_ostream& text) {
  // Those of a phi are in no order, and each belongs to a block.
  const auto* phi = dyn_cast<PHINode>(&instruction);
  SmallVector<std::pair<unsigned, const Value*>> operands;
  for (const Use& use : instruction.operands()) {
    operands.emplace_back(phi != nullptr ? numbers.lookup(phi->getIncomingBlock(use))
                                         : use.getOperandNo(),
                          use.get());
  }
  llvm::sort(operands, less_first());
  for (const auto& [place, operand] : operands) {
    text << ' ' << place << ':';
    if (const auto* constant = dyn_cast<Constant>(operand)) {
      write_constant(*constant, text << '=');
    } else {
      text << numbers.lookup(operand);
    }
  }
}

} // namespace

// LLVM's own hash leaves out which values an instruction uses, and to print a function is slow.
std::uint64_t hash_of_code(const Function& function) {
  std::string bytes;
  raw_string_ostream text(bytes);
  const Numbers numbers = numbers_in(function);
  for (const BasicBlock* block : depth_first(&function)) {
    for (const Instruction& instruction : *block) {
      const auto* comparison = dyn_cast<CmpInst>(&instruction);
      text << '\n'
           << instruction.getOpcode() << ' ' << instruction.getType()->getScalarSizeInBits() << ' '
           << (comparison != nullptr ? static_cast<unsigned>(comparison->getPredicate()) : 0U);
      write_operands(instruction, numbers, text);
    }
  }
  return short_hash_of(bytes) | 1U;
}

} // namespace assay
