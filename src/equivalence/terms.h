// LLVM's values as terms for Z3. Each is a vector of bits. What is not modelled exactly, such as
// a real number, is an unknown function of its operands, which loses proofs and never
// gives a wrong one.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <z3++.h>

namespace assay {

class Terms {
public:
  using Operands = llvm::function_ref<z3::expr(const llvm::Value*)>;

  Terms(z3::context& context, const llvm::DataLayout& layout) : z3(context), layout_(layout) {}

  unsigned width_of(llvm::Type* type) const;
  /// A number for any object, which is the same in each run of assay.
  unsigned number_of(const void* object);

  z3::expr unknown(const std::string& name, const std::vector<z3::expr>& arguments,
                   const z3::sort& result);
  z3::expr unknown(const std::string& name, const std::vector<z3::expr>& arguments,
                   llvm::Type* result);
  z3::expr of_integer(const llvm::APInt& value);
  /// For a constant, an argument or a variable's address.
  z3::expr of_leaf(const llvm::Value& value);

  /// Whether its value follows from its operands alone.
  static bool is_computation(const llvm::Instruction& instruction);
  z3::expr of_computation(const llvm::Instruction& instruction, Operands term);

  z3::context& z3;

private:
  std::optional<z3::expr> exactly(const llvm::Instruction& instruction, Operands term);
  std::optional<z3::expr> of_arithmetic(unsigned opcode, const llvm::User& operation,
                                        Operands term);
  std::optional<z3::expr> of_address(const llvm::GetElementPtrInst& address, Operands term);
  z3::expr of_comparison(const llvm::ICmpInst& comparison, Operands term);

  const llvm::DataLayout& layout_;
  llvm::DenseMap<const void*, unsigned> numbers_;
};

} // namespace assay
