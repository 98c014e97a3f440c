#include "rewrite/frontend.h"

#include "rewrite/compiler_emulation.h"
#include "rewrite/parser_flags.h"
#include "support/placeholder.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Support/thread.h>

namespace assay {
namespace {

using namespace clang;

/// Shows the original text of the files that the work copy may hold in their instrumented form.
class OriginalFiles : public llvm::vfs::ProxyFileSystem {
public:
  OriginalFiles(const PlanInput& input, const Unit& unit)
      : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem().release()), input_(input),
        unit_(unit) {
    // If the folder is missing, so are the unit's files, and Clang says so.
    std::ignore = ProxyFileSystem::setCurrentWorkingDirectory(unit.directory);
  }

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine& path) override {
    auto status = ProxyFileSystem::status(path);
    const std::string* text = status ? original_of(path) : nullptr;
    return text != nullptr ? llvm::vfs::Status::copyWithNewSize(*status, text->size()) : status;
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const Twine& path) override {
    auto file = ProxyFileSystem::openFileForRead(path);
    const std::string* text = file ? original_of(path) : nullptr;
    if (text == nullptr) {
      return file;
    }
    return std::make_unique<Original>(status(path), *text);
  }

private:
  class Original : public llvm::vfs::File {
  public:
    Original(llvm::ErrorOr<llvm::vfs::Status> status, const std::string& text)
        : status_(std::move(status)), text_(text) {}
    llvm::ErrorOr<llvm::vfs::Status> status() override { return status_; }
    llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
    getBuffer(const Twine& name, int64_t /*size*/, bool /*terminated*/, bool /*changes*/) override {
      return llvm::MemoryBuffer::getMemBufferCopy(text_, name);
    }
    std::error_code close() override { return {}; }

  private:
    llvm::ErrorOr<llvm::vfs::Status> status_;
    const std::string& text_;
  };

  const std::string* original_of(const Twine& path) {
    std::error_code ignored;
    const fs::path real = fs::canonical(fs::path(unit_.directory) / path.str(), ignored);
    if (const auto text = input_.texts.find(input_.name_of(real)); text != input_.texts.end()) {
      return &text->second;
    }
    if (!lent_.contains(real) && read_placeholder(real)) {
      lent_[real] = try_read_file(real).value_or("");
    }
    return lent_.contains(real) ? &lent_[real] : nullptr;
  }

  const PlanInput& input_;
  const Unit& unit_;
  std::map<fs::path, std::string> lent_; ///< The originals of placeholders.
};

class ErrorCollector : public DiagnosticConsumer {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic& diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    if (level < DiagnosticsEngine::Error) {
      return;
    }
    llvm::SmallString<200> message;
    diagnostic.FormatDiagnostic(message);
    if (diagnostic.hasSourceManager() && diagnostic.getLocation().isValid()) {
      const SourceManager& sources = diagnostic.getSourceManager();
      text += sources.getFileLoc(diagnostic.getLocation()).printToString(sources) + ": ";
    }
    text += message.str().str() + "\n";
  }

  std::string text;
};

class EmulatingAction : public WrapperFrontendAction {
public:
  EmulatingAction(std::unique_ptr<FrontendAction> action, const CompilerIdentity* emulated)
      : WrapperFrontendAction(std::move(action)), emulated_(emulated) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler,
                                                 StringRef file) override {
    compiler.getDiagnosticOpts().ShowCarets = false; // Or Clang prints "1 error generated".
    if (emulated_ != nullptr) {
      emulate_compiler(*emulated_, compiler.getPreprocessor());
    }
    return WrapperFrontendAction::CreateASTConsumer(compiler, file);
  }

private:
  const CompilerIdentity* emulated_;
};

std::optional<std::string> run_once(const Unit& unit, const PlanInput& input,
                                    const std::vector<std::string>& command,
                                    std::unique_ptr<FrontendAction> action) {
  const auto files = llvm::makeIntrusiveRefCnt<FileManager>(
      FileSystemOptions(), llvm::makeIntrusiveRefCnt<OriginalFiles>(input, unit));
  ErrorCollector errors;
  tooling::ToolInvocation invocation(command, std::move(action), files.get());
  invocation.setDiagnosticConsumer(&errors);
  const bool succeeded = invocation.run() && errors.text.empty();
  return succeeded ? std::nullopt : std::optional(errors.text);
}

} // namespace

void with_deep_stack(const std::function<void()>& work) {
  constexpr unsigned stack_size = 512U << 20;
  llvm::thread(std::optional(stack_size), work).join();
}

std::optional<std::string> run_frontend(const Unit& unit, const PlanInput& input,
                                        const ActionMaker& make_action,
                                        const std::vector<std::string>& more_flags) {
  const CompilerIdentity& compiler = input.compilers.at(identity_key(unit));
  std::vector<std::string> command = parser_command(unit, compiler);
  command.insert(command.end(), more_flags.begin(), more_flags.end());
  std::optional<std::string> errors;
  const auto run_as = [&](const CompilerIdentity* emulated) {
    errors =
        run_once(unit, input, command, std::make_unique<EmulatingAction>(make_action(), emulated));
  };
  with_deep_stack([&] {
    run_as(&compiler);
    if (errors) { // Retry as Clang: code that is meant for GCC may use GCC's extensions.
      run_as(nullptr);
    }
  });
  return errors;
}

} // namespace assay
