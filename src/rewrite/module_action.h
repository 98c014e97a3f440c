#pragma once

#include <clang/CodeGen/CodeGenAction.h>
#include <llvm/IR/Module.h>

namespace assay {

/// Compiles a unit to IR, and hands that over, since the action does not outlive `run_frontend`.
class ModuleAction : public clang::EmitLLVMOnlyAction {
public:
  ModuleAction(llvm::LLVMContext& context, std::unique_ptr<llvm::Module>& result)
      : EmitLLVMOnlyAction(&context), result_(result) {}

protected:
  void EndSourceFileAction() override {
    EmitLLVMOnlyAction::EndSourceFileAction();
    result_ = takeModule();
  }

private:
  std::unique_ptr<llvm::Module>& result_;
};

} // namespace assay
