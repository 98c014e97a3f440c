#include "equivalence/terms.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IntrinsicInst.h>

namespace assay {
namespace {

using namespace llvm;

z3::expr resized(const z3::expr& value, unsigned width, bool is_signed) {
  const unsigned own = value.get_sort().bv_size();
  if (width <= own) {
    return width == own ? value : value.extract(width - 1, 0);
  }
  return is_signed ? z3::sext(value, width - own) : z3::zext(value, width - own);
}

/// Whether the result is defined for every left operand, and is not too hard for the solver.
/// `right` is null unless it is a constant.
bool is_plain(unsigned opcode, const ConstantInt* right) {
  constexpr unsigned widest_division = 32;
  if (Instruction::isShift(opcode)) {
    return right != nullptr && right->getValue().ult(right->getBitWidth());
  }
  if (Instruction::isIntDivRem(opcode)) {
    return right != nullptr && right->getValue().isStrictlyPositive() &&
           right->getBitWidth() <= widest_division;
  }
  return opcode != Instruction::Mul || right != nullptr;
}

} // namespace

unsigned Terms::width_of(Type* type) const {
  return type->isSized()
             ? std::max(1U,
                        static_cast<unsigned>(layout_.getTypeSizeInBits(type).getKnownMinValue()))
             : 1;
}

unsigned Terms::number_of(const void* object) {
  return numbers_.try_emplace(object, numbers_.size()).first->second;
}

z3::expr Terms::unknown(const std::string& name, const std::vector<z3::expr>& arguments,
                        const z3::sort& result) {
  z3::sort_vector sorts(z3);
  for (const z3::expr& argument : arguments) {
    sorts.push_back(argument.get_sort());
  }
  return z3.function(name.c_str(), sorts, result)(static_cast<unsigned>(arguments.size()),
                                                  arguments.data());
}

z3::expr Terms::unknown(const std::string& name, const std::vector<z3::expr>& arguments,
                        Type* result) {
  return unknown(name, arguments, z3.bv_sort(width_of(result)));
}

z3::expr Terms::of_integer(const APInt& value) {
  return value.getActiveBits() <= 64
             ? z3.bv_val(value.getZExtValue(), value.getBitWidth())
             : z3.bv_val(toString(value, 10, /*Signed=*/false).c_str(), value.getBitWidth());
}

z3::expr Terms::of_leaf(const Value& value) {
  if (const auto* integer = dyn_cast<ConstantInt>(&value);
      integer != nullptr && value.getType()->isIntegerTy()) {
    return of_integer(integer->getValue());
  }
  return isa<ConstantPointerNull>(value)
             ? z3.bv_val(0, width_of(value.getType()))
             : unknown(fmt::format("leaf{}", number_of(&value)), {}, value.getType());
}

bool Terms::is_computation(const Instruction& instruction) {
  const auto* intrinsic = dyn_cast<IntrinsicInst>(&instruction);
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, GetElementPtrInst,
             ExtractValueInst, InsertValueInst>(instruction) ||
         (intrinsic != nullptr && intrinsic->doesNotAccessMemory() &&
          intrinsic->hasFnAttr(Attribute::Speculatable));
}

std::optional<z3::expr> Terms::of_arithmetic(unsigned opcode, const User& operation,
                                             Operands term) {
  const z3::expr left = term(operation.getOperand(0));
  const z3::expr right = term(operation.getOperand(1));
  const auto* amount = dyn_cast<ConstantInt>(operation.getOperand(1));
  if (!is_plain(opcode, amount)) {
    return std::nullopt;
  }
  switch (opcode) {
  case Instruction::Add:
    return left + right;
  case Instruction::Sub:
    return left - right;
  case Instruction::Mul:
    return left * right;
  case Instruction::UDiv:
    return z3::udiv(left, right);
  case Instruction::SDiv:
    return left / right;
  case Instruction::URem:
    return z3::urem(left, right);
  case Instruction::SRem:
    return z3::srem(left, right);
  case Instruction::And:
    return left & right;
  case Instruction::Or:
    return left | right;
  case Instruction::Xor:
    return left ^ right;
  case Instruction::Shl:
    return z3::shl(left, right);
  case Instruction::LShr:
    return z3::lshr(left, right);
  case Instruction::AShr:
    return z3::ashr(left, right);
  default:
    return std::nullopt;
  }
}

z3::expr Terms::of_comparison(const ICmpInst& comparison, Operands term) {
  z3::expr left = term(comparison.getOperand(0));
  z3::expr right = term(comparison.getOperand(1));
  const CmpInst::Predicate predicate = comparison.getPredicate();
  if (ICmpInst::isGT(predicate) || ICmpInst::isLE(predicate)) {
    std::swap(left, right);
  }
  const z3::expr less = comparison.isSigned() ? left < right : z3::ult(left, right);
  const bool is_negated = comparison.isEquality() != comparison.isTrueWhenEqual();
  return z3::ite(comparison.isEquality() ? left == right : less, z3.bv_val(is_negated ? 0 : 1, 1),
                 z3.bv_val(is_negated ? 1 : 0, 1));
}

std::optional<z3::expr> Terms::of_address(const GetElementPtrInst& address, Operands term) {
  const unsigned width = width_of(address.getType());
  APInt constant(width, 0);
  if (width != layout_.getIndexTypeSizeInBits(address.getType()) ||
      !address.accumulateConstantOffset(layout_, constant)) {
    return std::nullopt;
  }
  const z3::expr base = term(address.getPointerOperand());
  return constant.isZero() ? base : base + of_integer(constant);
}

std::optional<z3::expr> Terms::exactly(const Instruction& instruction, Operands term) {
  if (!instruction.getType()->isIntOrPtrTy()) {
    return std::nullopt;
  }
  if (const auto* part = dyn_cast<ExtractValueInst>(&instruction)) {
    const auto* checked = dyn_cast<WithOverflowInst>(part->getAggregateOperand());
    return checked != nullptr && part->getIndices()[0] == 0
               ? of_arithmetic(checked->getBinaryOp(), *checked, term)
               : std::nullopt;
  }
  if (const auto* address = dyn_cast<GetElementPtrInst>(&instruction)) {
    return of_address(*address, term);
  }
  // A sanitizer's own arithmetic would cost the solver more than all the rest.
  if (instruction.hasMetadata(LLVMContext::MD_nosanitize)) {
    return std::nullopt;
  }
  if (const auto* comparison = dyn_cast<ICmpInst>(&instruction)) {
    return of_comparison(*comparison, term);
  }
  if (isa<ZExtInst, SExtInst, TruncInst, PtrToIntInst, IntToPtrInst>(instruction)) {
    return resized(term(instruction.getOperand(0)), width_of(instruction.getType()),
                   isa<SExtInst>(instruction));
  }
  if (isa<SelectInst>(instruction)) {
    return z3::ite(term(instruction.getOperand(0)) == 1, term(instruction.getOperand(1)),
                   term(instruction.getOperand(2)));
  }
  return instruction.isBinaryOp() ? of_arithmetic(instruction.getOpcode(), instruction, term)
                                  : std::nullopt;
}

z3::expr Terms::of_computation(const Instruction& instruction, Operands term) {
  if (const std::optional<z3::expr> exact = exactly(instruction, term)) {
    return *exact;
  }
  // The name holds all that the operands do not.
  std::string name =
      fmt::format("{} {}", instruction.getOpcodeName(), number_of(instruction.getType()));
  if (const auto* comparison = dyn_cast<CmpInst>(&instruction)) {
    name += CmpInst::getPredicateName(comparison->getPredicate());
  } else if (const auto* address = dyn_cast<GetElementPtrInst>(&instruction)) {
    name += fmt::format(" {}", number_of(address->getSourceElementType()));
  } else if (const auto* part = dyn_cast<ExtractValueInst>(&instruction)) {
    name += fmt::format(" {}", fmt::join(part->getIndices(), "."));
  } else if (const auto* whole = dyn_cast<InsertValueInst>(&instruction)) {
    name += fmt::format(" {}", fmt::join(whole->getIndices(), "."));
  }
  std::vector<z3::expr> operands;
  for (const Value* operand : instruction.operands()) {
    name += fmt::format(" {}", number_of(operand->getType()));
    // A value that is put together from its parts starts as nothing.
    const bool is_blank = isa<InsertValueInst>(instruction) && isa<UndefValue>(operand) &&
                          operand->getType() == instruction.getType();
    operands.push_back(is_blank ? of_leaf(*operand) : term(operand));
  }
  return unknown(name, operands, instruction.getType());
}

} // namespace assay
