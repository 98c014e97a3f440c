#include "rewrite/frontend.h"

#include "rewrite/compiler_emulation.h"
#include "rewrite/parser_flags.h"
#include "support/placeholder.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Support/thread.h>

namespace assay {
namespace {

using namespace clang;

/// Shows the original text of the files that the work copy may hold in their instrumented form.
class OriginalFiles : public llvm::vfs::ProxyFileSystem {
public:
  OriginalFiles(const PlanInput& input, const Unit& unit, const Misreadings& forced)
      : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem().release()), input_(input),
        unit_(unit), forced_(forced),
        headers_of_compiler_(input.compilers.at(identity_key(unit)).include_directory) {
    // If the folder is missing, so are the unit's files, and Clang says so.
    std::ignore = ProxyFileSystem::setCurrentWorkingDirectory(unit.directory);
  }

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine& path) override {
    if (is_hidden(path)) {
      return std::make_error_code(std::errc::no_such_file_or_directory);
    }
    auto status = ProxyFileSystem::status(path);
    const std::string* text = status ? original_of(path) : nullptr;
    return text != nullptr ? llvm::vfs::Status::copyWithNewSize(*status, text->size()) : status;
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const Twine& path) override {
    if (is_hidden(path)) {
      return std::make_error_code(std::errc::no_such_file_or_directory);
    }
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

  /// GCC's own headers only fill the gaps in Clang's, some of which would pass on to GCC's version
  /// of themselves, as <stdatomic.h> does.
  bool is_hidden(const Twine& path) const {
    const fs::path file = path.str();
    return file.parent_path() == headers_of_compiler_ && headers_of_compiler_ != parser_headers() &&
           fs::exists(parser_headers() / file.filename());
  }

  const std::string* original_of(const Twine& path) {
    std::error_code ignored;
    const fs::path real = fs::canonical(fs::path(unit_.directory) / path.str(), ignored);
    if (const auto file = forced_.find(input_.name_of(real)); file != forced_.end()) {
      return &file->second.forced_text;
    }
    if (const std::string* text = input_.text_of(real)) {
      return text;
    }
    if (!lent_.contains(real) && read_placeholder(real)) {
      lent_[real] = try_read_file(real).value_or("");
    }
    return lent_.contains(real) ? &lent_[real] : nullptr;
  }

  const PlanInput& input_;
  const Unit& unit_;
  const Misreadings& forced_;
  fs::path headers_of_compiler_;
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

class PreparedAction : public WrapperFrontendAction {
public:
  PreparedAction(std::unique_ptr<FrontendAction> action, std::function<void(Preprocessor&)> prepare)
      : WrapperFrontendAction(std::move(action)), prepare_(std::move(prepare)) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler,
                                                 StringRef file) override {
    compiler.getDiagnosticOpts().ShowCarets = false; // Or Clang prints "1 error generated".
    prepare_(compiler.getPreprocessor());
    return WrapperFrontendAction::CreateASTConsumer(compiler, file);
  }

private:
  std::function<void(Preprocessor&)> prepare_;
};

std::optional<std::string> run_once(const Unit& unit, const PlanInput& input,
                                    const std::vector<std::string>& command,
                                    const Misreadings& forced,
                                    std::unique_ptr<FrontendAction> action) {
  const auto files = llvm::makeIntrusiveRefCnt<FileManager>(
      FileSystemOptions(), llvm::makeIntrusiveRefCnt<OriginalFiles>(input, unit, forced));
  ErrorCollector errors;
  tooling::ToolInvocation invocation(command, std::move(action), files.get());
  invocation.setDiagnosticConsumer(&errors);
  bool succeeded = false;
  llvm::CrashRecoveryContext::Enable();
  if (!llvm::CrashRecoveryContext().RunSafely([&] { succeeded = invocation.run(); })) {
    return "Clang crashes on it\n";
  }
  return succeeded && errors.text.empty() ? std::nullopt : std::optional(errors.text);
}

} // namespace

void with_deep_stack(const std::function<void()>& work) {
  constexpr unsigned stack_size = 512U << 20;
  llvm::thread(std::optional(stack_size), work).join();
}

FrontendOutcome run_frontend(const Unit& unit, const PlanInput& input,
                             const ActionMaker& make_action,
                             const std::vector<std::string>& more_flags) {
  const CompilerIdentity& compiler = input.compilers.at(identity_key(unit));
  std::vector<std::string> command = parser_command(unit, compiler);
  command.insert(command.end(), more_flags.begin(), more_flags.end());
  SkippedLines skipped;
  const auto run = [&](bool emulates, const Misreadings& forced) {
    skipped.clear();
    const auto prepare = [&](Preprocessor& preprocessor) {
      if (emulates) {
        emulate_compiler(compiler, preprocessor);
      }
      watch_skips(preprocessor, unit, input, skipped);
    };
    std::optional<std::string> errors;
    with_deep_stack([&] {
      errors = run_once(unit, input, command, forced,
                        std::make_unique<PreparedAction>(make_action(), prepare));
    });
    return errors;
  };
  BranchCheck check(unit, input);
  const std::optional<std::string> first_errors = run(/*emulates=*/true, {});
  const Misreadings to_force = check.compare(skipped);
  const std::optional<std::string> errors =
      to_force.empty() ? first_errors : run(/*emulates=*/true, to_force);
  if (!errors) {
    return {};
  }
  // Code that is meant for GCC may use GCC's extensions, so Clang takes its own branches.
  FrontendOutcome outcome{.errors = run(/*emulates=*/!first_errors, {}), .cause = *errors};
  outcome.misreadings = check.compare(skipped);
  return outcome;
}

} // namespace assay
