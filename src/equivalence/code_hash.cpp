#include "equivalence/code_hash.h"

#include "support/hash.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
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

} // namespace

// LLVM's own hash leaves out which values an instruction uses, and to print a function is slow.
std::uint64_t hash_of_code(const Function& function) {
  std::string bytes;
  raw_string_ostream text(bytes);
  DenseMap<const Value*, unsigned> numbers;
  const auto number_of = [&](const Value* value) {
    return numbers.try_emplace(value, numbers.size()).first->second;
  };
  for (const Argument& argument : function.args()) {
    number_of(&argument);
  }
  for (const Instruction& instruction : instructions(function)) {
    const auto* comparison = dyn_cast<CmpInst>(&instruction);
    text << '\n'
         << number_of(instruction.getParent()) << ' ' << number_of(&instruction) << ' '
         << instruction.getOpcode() << ' ' << instruction.getType()->getScalarSizeInBits() << ' '
         << (comparison != nullptr ? static_cast<unsigned>(comparison->getPredicate()) : 0U);
    for (const Value* operand : instruction.operands()) {
      if (const auto* constant = dyn_cast<Constant>(operand)) {
        write_constant(*constant, text << " =");
      } else {
        text << ' ' << number_of(operand);
      }
    }
  }
  return short_hash_of(bytes) | 1U;
}

} // namespace assay
