#include "rewrite/macro_watcher.h"

#include "rewrite/noise.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/MacroArgs.h>

#include <algorithm>
#include <set>

namespace assay {
namespace {

using namespace clang;

/// The parameters that follow `#` or stand beside `##`.
std::set<int> frozen_parameters(const MacroInfo& macro) {
  std::set<int> frozen;
  const ArrayRef<Token> body = macro.tokens();
  for (std::size_t i = 0; i < body.size(); ++i) {
    const IdentifierInfo* name = body[i].getIdentifierInfo();
    const bool after = i > 0 && body[i - 1].isOneOf(tok::hash, tok::hashhash);
    const bool before = i + 1 < body.size() && body[i + 1].is(tok::hashhash);
    const bool only_drops_comma =
        i > 1 && body[i - 1].is(tok::hashhash) && body[i - 2].is(tok::comma);
    if (name != nullptr && macro.getParameterNum(name) >= 0 && (before || after) &&
        !only_drops_comma) {
      frozen.insert(macro.getParameterNum(name));
    }
  }
  return frozen;
}

class MacroWatcher : public PPCallbacks {
public:
  MacroWatcher(const SourceManager& sources, Recorder& recorder)
      : sources_(sources), recorder_(recorder) {}

  void FileChanged(SourceLocation location, FileChangeReason reason,
                   SrcMgr::CharacteristicKind /*kind*/, FileID /*previous*/) override {
    if (reason == EnterFile) {
      recorder_.note_file_read(sources_.getFileID(location));
    }
  }

  void MacroExpands(const Token& name, const MacroDefinition& definition, SourceRange /*range*/,
                    const MacroArgs* arguments) override {
    if (definition.getMacroInfo()->isBuiltinMacro()) {
      note_built_in(name);
    }
    if (arguments == nullptr || sources_.isInSystemHeader(name.getLocation())) {
      return;
    }
    const std::set<int> frozen = frozen_parameters(*definition.getMacroInfo());
    const std::string filter =
        recorder_.is_selected(name.getLocation())
            ? noise_by_name(name.getIdentifierInfo()->getName().str(), recorder_.settings())
            : "";
    for (unsigned i = 0; i < arguments->getNumMacroArguments(); ++i) {
      const bool freezes = frozen.contains(static_cast<int>(i));
      if (freezes || !filter.empty()) {
        note_argument(arguments->getUnexpArgument(i), freezes, filter);
      }
    }
  }

private:
  void note_built_in(const Token& name) {
    const auto [id, offset] = sources_.getDecomposedLoc(sources_.getFileLoc(name.getLocation()));
    FileFindings* file = recorder_.findings_in(id);
    const StringRef macro = name.getIdentifierInfo()->getName();
    if (file != nullptr && (macro == "__COUNTER__" || macro == "__LINE__")) {
      (macro == "__LINE__" ? file->line_numbers : file->counters).insert(offset);
    }
  }

  /// Where the user wrote a token of an argument. Not valid if it comes from a macro's body.
  SourceLocation written_at(const Token& token) const {
    const SourceLocation location = token.getLocation();
    const SourceLocation in_file = sources_.getFileLoc(location);
    return location.isFileID() || in_file != sources_.getExpansionLoc(location) ? in_file
                                                                                : SourceLocation();
  }

  void note_argument(const Token* token, bool freezes, const std::string& filter) {
    FileFindings* file = nullptr;
    Span whole{UINT32_MAX, 0};
    for (; token->isNot(tok::eof); ++token) {
      if (const SourceLocation location = written_at(*token); location.isValid()) {
        const auto [id, offset] = sources_.getDecomposedLoc(location);
        const std::string& name = recorder_.name_of(id);
        file = name.empty() ? nullptr : &recorder_.findings.files[name];
        whole = {std::min(whole.begin, offset), std::max(whole.end, offset + token->getLength())};
        if (file != nullptr && freezes) {
          file->frozen.insert(offset);
        }
      }
    }
    if (file != nullptr && !filter.empty()) {
      file->noise.emplace(whole, filter);
    }
  }

  const SourceManager& sources_;
  Recorder& recorder_;
};

} // namespace

void watch_macros(Preprocessor& preprocessor, Recorder& recorder) {
  preprocessor.addPPCallbacks(
      std::make_unique<MacroWatcher>(preprocessor.getSourceManager(), recorder));
}

} // namespace assay
