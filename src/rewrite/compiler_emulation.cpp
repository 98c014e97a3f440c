#include "rewrite/compiler_emulation.h"

#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>

#include <array>

namespace assay {
namespace {

using namespace clang;

constexpr std::array identifying_macros{"__clang__",          "__clang_major__",
                                        "__clang_minor__",    "__clang_patchlevel__",
                                        "__llvm__",           "__GNUC__",
                                        "__GNUC_MINOR__",     "__GNUC_PATCHLEVEL__",
                                        "__GNUG__",           "__SANITIZE_ADDRESS__",
                                        "__SANITIZE_THREAD__"};

std::string spare_name_for(const std::string& macro) {
  return "__assay_users" + macro;
}

class MacroSwapper : public PPCallbacks {
public:
  explicit MacroSwapper(Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  void FileChanged(SourceLocation location, FileChangeReason /*reason*/,
                   SrcMgr::CharacteristicKind kind, FileID /*previous*/) override {
    const SourceManager& sources = preprocessor_.getSourceManager();
    const bool is_real_file = sources.getFileEntryRefForID(sources.getFileID(location)).has_value();
    // The main file is entered before the predefined macros are read, and again after them.
    const bool is_ready = preprocessor_.isMacroDefined(spare_name_for(""));
    if (is_real_file && is_ready && (kind == SrcMgr::C_User) != is_emulating_) {
      is_emulating_ = !is_emulating_;
      for (const char* macro : identifying_macros) {
        exchange(macro, location);
      }
    }
  }

private:
  void exchange(const std::string& macro, SourceLocation location) {
    IdentifierInfo* visible = preprocessor_.getIdentifierInfo(macro);
    IdentifierInfo* hidden = preprocessor_.getIdentifierInfo(spare_name_for(macro));
    MacroInfo* was_visible = preprocessor_.getMacroInfo(visible);
    define(visible, preprocessor_.getMacroInfo(hidden), location);
    define(hidden, was_visible, location);
  }

  void define(IdentifierInfo* name, MacroInfo* value, SourceLocation location) {
    if (value != nullptr) {
      preprocessor_.appendDefMacroDirective(name, value, location);
    } else if (name->hasMacroDefinition()) {
      preprocessor_.appendMacroDirective(name, new (preprocessor_.getPreprocessorAllocator())
                                                   UndefMacroDirective(location));
    }
  }

  Preprocessor& preprocessor_;
  bool is_emulating_ = false;
};

} // namespace

void emulate_compiler(const CompilerIdentity& compiler, Preprocessor& preprocessor) {
  std::string definitions;
  for (const char* macro : identifying_macros) {
    if (const auto found = compiler.macros.find(macro); found != compiler.macros.end()) {
      definitions += fmt::format("#define {} {}\n", spare_name_for(macro), found->second);
    }
  }
  preprocessor.setPredefines(fmt::format("{}{}#define {}\n", definitions,
                                         preprocessor.getPredefines(), spare_name_for("")));
  preprocessor.addPPCallbacks(std::make_unique<MacroSwapper>(preprocessor));
}

} // namespace assay
