#include "rewrite/parse.h"

#include "rewrite/compile_time.h"
#include "rewrite/declarations.h"
#include "rewrite/disguise.h"
#include "rewrite/macro_watcher.h"
#include "rewrite/parser_flags.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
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

  const std::string* original_of(const Twine& path) const {
    std::error_code ignored;
    const fs::path real = fs::canonical(fs::path(unit_.directory) / path.str(), ignored);
    const auto text = input_.texts.find(input_.name_of(real));
    return text != input_.texts.end() ? &text->second : nullptr;
  }

  const PlanInput& input_;
  const Unit& unit_;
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

class FindSites : public ASTConsumer {
public:
  explicit FindSites(Recorder& recorder) : recorder_(recorder) {}

  void HandleTranslationUnit(ASTContext& ast) override {
    // What Clang makes of broken code could overrule the sound findings of other units.
    if (!ast.getDiagnostics().hasErrorOccurred()) {
      walk_declarations(ast, recorder_);
      find_compile_time_uses(ast, recorder_);
    }
  }

private:
  Recorder& recorder_;
};

class ParseAction : public ASTFrontendAction {
public:
  ParseAction(const Unit& unit, const PlanInput& input, const CompilerIdentity* disguise,
              Findings& result)
      : unit_(unit), input_(input), disguise_(disguise), result_(result) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler,
                                                 StringRef /*file*/) override {
    compiler.getDiagnosticOpts().ShowCarets = false; // Or Clang prints "1 error generated".
    recorder_ = std::make_unique<Recorder>(input_, unit_, compiler.getSourceManager());
    watch_macros(compiler.getPreprocessor(), *recorder_);
    if (disguise_ != nullptr) {
      disguise_as(*disguise_, compiler.getPreprocessor());
    }
    return std::make_unique<FindSites>(*recorder_);
  }

  void EndSourceFileAction() override { result_ = std::move(recorder_->findings); }

private:
  const Unit& unit_;
  const PlanInput& input_;
  const CompilerIdentity* disguise_;
  Findings& result_;
  std::unique_ptr<Recorder> recorder_;
};

ParsedUnit parse_once(const Unit& unit, const PlanInput& input, bool disguised) {
  const CompilerIdentity& compiler = input.compilers.at(identity_key(unit));
  const auto files = llvm::makeIntrusiveRefCnt<FileManager>(
      FileSystemOptions(), llvm::makeIntrusiveRefCnt<OriginalFiles>(input, unit));
  ParsedUnit parsed;
  ErrorCollector errors;
  tooling::ToolInvocation invocation(
      parser_command(unit, compiler),
      std::make_unique<ParseAction>(unit, input, disguised ? &compiler : nullptr, parsed.findings),
      files.get());
  invocation.setDiagnosticConsumer(&errors);
  if (!invocation.run() || !errors.text.empty()) {
    parsed.failure = ParseFailure{unit, errors.text};
  }
  return parsed;
}

} // namespace

ParsedUnit parse_unit(const Unit& unit, const PlanInput& input) {
  constexpr unsigned stack_size = 512U << 20; // Clang and the walkers recurse on long expressions.
  ParsedUnit parsed;
  llvm::thread(std::optional(stack_size), [&] {
    parsed = parse_once(unit, input, /*disguised=*/true);
    if (parsed.failure) { // The code that is meant for GCC may use what only GCC has.
      parsed = parse_once(unit, input, /*disguised=*/false);
    }
  }).join();
  return parsed;
}

} // namespace assay
