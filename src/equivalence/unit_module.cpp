#include "equivalence/unit_module.h"

#include "helper/compiler_line.h"
#include "rewrite/frontend.h"
#include "rewrite/module_action.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>

namespace assay {

namespace embedded {
std::string_view proof_prelude();
} // namespace embedded

namespace {

using namespace clang;

/// Each takes away a licence with which the optimiser could make a mutant that really differs look
/// like the original, or spells out a check that UndefinedBehaviorSanitizer would make.
std::vector<std::string> cautious_flags() {
  const std::string checks =
      "signed-integer-overflow,shift,integer-divide-by-zero,array-bounds,vla-bound,"
      "float-cast-overflow,bool,enum,builtin,unreachable,nonnull-attribute,alignment,return";
  // Not -fwrapv, which would turn off the check of a left shift: see `allow_wrapping`.
  return {"-fno-strict-aliasing",
          "-fno-delete-null-pointer-checks",
          "-fno-finite-loops",
          "-fno-strict-return",
          "-fno-fast-math",
          "-ffp-contract=off",
          "-fno-builtin",
          "-fsanitize=" + checks,
          "-fsanitize-trap=" + checks};
}

class EmitModule : public ModuleAction {
public:
  using ModuleAction::ModuleAction;

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler,
                                                 StringRef file) override {
    // Set here, since `-O2` would also change what the preprocessor shows.
    CodeGenOptions& options = compiler.getCodeGenOpts();
    options.OptimizationLevel = 2;
    options.DisableLLVMPasses = true;
    options.VerifyModule = false;
    options.DisableLifetimeMarkers = true; // Each would make its variable undefined again.
    options.setInlining(CodeGenOptions::NormalInlining);
    Preprocessor& preprocessor = compiler.getPreprocessor();
    // After the built-in macros, which it asks for, and before any file that `-include` names.
    std::string predefines = preprocessor.getPredefines();
    predefines.insert(std::min(predefines.find("# 1 \"<command line>\""), predefines.size()),
                      embedded::proof_prelude());
    preprocessor.setPredefines(std::move(predefines));
    return EmitLLVMOnlyAction::CreateASTConsumer(compiler, file);
  }
};

} // namespace

UnitModule compile_to_module(const Unit& unit, const PlanInput& input, llvm::LLVMContext& context) {
  if (declares_module(try_read_file(unit.file).value_or(""))) {
    return {nullptr, "it is a module, and what its importers make of it cannot be seen"};
  }
  std::unique_ptr<llvm::Module> module;
  const FrontendOutcome outcome = run_frontend(
      unit, input, [&] { return std::make_unique<EmitModule>(context, module); }, cautious_flags());
  // A proof would not be about the code that is compiled.
  const auto errors = outcome.misreadings.empty() ? outcome.errors : outcome.cause;
  return {errors ? nullptr : std::move(module), errors.value_or("")};
}

} // namespace assay
