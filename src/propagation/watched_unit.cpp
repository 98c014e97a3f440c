#include "propagation/watched_unit.h"

#include "propagation/watcher.h"
#include "rewrite/frontend.h"
#include "rewrite/module_action.h"

#include <clang/Frontend/CompilerInstance.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <mutex>

namespace assay {
namespace {

class EmitUnoptimised : public ModuleAction {
public:
  using ModuleAction::ModuleAction;

protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    // Set here, since `-O0` would also change what the preprocessor shows.
    compiler.getCodeGenOpts().OptimizationLevel = 0;
    compiler.getCodeGenOpts().setInlining(clang::CodeGenOptions::OnlyAlwaysInlining);
    return EmitLLVMOnlyAction::CreateASTConsumer(compiler, file);
  }
};

void write_object(llvm::Module& module, WatchedUnit& unit) {
  const llvm::Target* target =
      llvm::TargetRegistry::lookupTarget(module.getTargetTriple(), unit.errors);
  if (target == nullptr) {
    return;
  }
  llvm::TargetOptions options;
  options.UseInitArray = 1;
  const std::unique_ptr<llvm::TargetMachine> machine(
      target->createTargetMachine(module.getTargetTriple(), "", "", options, llvm::Reloc::PIC_,
                                  std::nullopt, llvm::CodeGenOptLevel::None));
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  llvm::legacy::PassManager passes;
  if (!machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile)) {
    passes.run(module);
    unit.object = bytes.str();
  }
}

/// Without a handler, an error in inline assembly would end the process.
void keep_error(const llvm::DiagnosticInfo* diagnostic, void* unit) {
  if (diagnostic->getSeverity() == llvm::DS_Error) {
    static_cast<WatchedUnit*>(unit)->errors = "Clang cannot make machine code of it";
  }
}

} // namespace

WatchedUnit compile_watched(const Unit& unit, const PlanInput& input, const Watch& watch,
                            std::uint32_t first) {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
  });
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
  // What a variable holds before it is set would otherwise differ from run to run.
  const FrontendOutcome outcome =
      run_frontend(unit, input, [&] { return std::make_unique<EmitUnoptimised>(context, module); },
                   {"-g", "-fstandalone-debug", "-fPIC", "-ftrivial-auto-var-init=zero", "-include",
                    watch.prelude});
  if (outcome.errors || module == nullptr) {
    return {.errors = outcome.errors.value_or("")};
  }
  WatchedUnit watched;
  context.setDiagnosticHandlerCallBack(keep_error, &watched);
  with_deep_stack([&] {
    watched.places = add_notes(*module, watch, input, first);
    llvm::StripDebugInfo(*module);
    write_object(*module, watched);
  });
  return watched.errors.empty() ? watched : WatchedUnit{.errors = watched.errors};
}

} // namespace assay
