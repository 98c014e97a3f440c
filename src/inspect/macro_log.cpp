#include "inspect/macro_log.h"

#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/MacroArgs.h>
#include <clang/Lex/Preprocessor.h>

#include <algorithm>

namespace assay::inspect {
namespace {

using namespace clang;

class Listener : public PPCallbacks {
public:
  explicit Listener(MacroLog& log) : log_(log) {}

  void MacroExpands(const Token& name, const MacroDefinition& definition, SourceRange range,
                    const MacroArgs* arguments) override {
    if (arguments != nullptr) {
      log_.note(name, *definition.getMacroInfo(), range, *arguments);
    }
  }

private:
  MacroLog& log_;
};

} // namespace

MacroLog::MacroLog(Preprocessor& preprocessor) : preprocessor_(preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<Listener>(*this));
}

void MacroLog::note(const Token& name, const MacroInfo& definition, SourceRange range,
                    const MacroArgs& arguments) {
  const SourceManager& sources = preprocessor_.getSourceManager();
  const SourceLocation place = sources.getFileLoc(name.getLocation());
  if (sources.isInSystemHeader(place)) {
    return;
  }
  const SourceLocation origin = definition.getDefinitionLoc();
  const StringRef spelled = name.getIdentifierInfo()->getName();
  const std::optional<FrameworkMacro> macro =
      framework_macro(spelled, sources.getFilename(origin).str(), sources.isInSystemHeader(origin));
  if (writer_of(name.getLocation()) != nullptr) { // One macro is often another's alias.
    return;
  }
  if (!macro) {
    note_dropped_failures(definition, arguments);
    return;
  }
  MacroUse& use = uses_.emplace_back(MacroUse{*macro, spelled.str(), range});
  by_name_[name.getLocation()] = &use;
  for (unsigned argument = 0; argument < arguments.getNumMacroArguments(); ++argument) {
    for (const Token* token = arguments.getUnexpArgument(argument); token->isNot(tok::eof);
         ++token) {
      words_[{&use, token->getLocation()}] = use.words.size();
      use.words.push_back(
          {token->isAnnotation() ? "" : preprocessor_.getSpelling(*token), argument});
    }
  }
  if (!macro->is_plain_assert) {
    asserting_.insert(sources.getFileID(place));
  }
}

void MacroLog::note_dropped_failures(const MacroInfo& definition, const MacroArgs& arguments) {
  for (unsigned argument = 0; argument < definition.getNumParams(); ++argument) {
    if (llvm::any_of(definition.tokens(), [&](const Token& token) {
          return token.getIdentifierInfo() == definition.params()[argument];
        })) {
      continue;
    }
    for (const Token* token = arguments.getUnexpArgument(argument); token->isNot(tok::eof);
         ++token) {
      if (token->is(tok::kw_throw) ||
          (token->is(tok::identifier) && token->getIdentifierInfo()->isStr("abort"))) {
        dropped_failures_.push_back(
            preprocessor_.getSourceManager().getFileLoc(token->getLocation()));
      }
    }
  }
}

bool MacroLog::drops_a_failure_in(SourceRange range) const {
  const SourceManager& sources = preprocessor_.getSourceManager();
  return std::ranges::any_of(dropped_failures_, [&](SourceLocation place) {
    return sources.isPointWithin(place, sources.getFileLoc(range.getBegin()),
                                 sources.getFileLoc(range.getEnd()));
  });
}

SourceLocation MacroLog::step_back(SourceLocation location) const {
  const SourceManager& sources = preprocessor_.getSourceManager();
  if (!location.isMacroID()) {
    return {};
  }
  return sources.isMacroArgExpansion(location)
             ? sources.getImmediateSpellingLoc(location)
             : sources.getImmediateExpansionRange(location).getBegin();
}

const MacroUse* MacroLog::writer_of(SourceLocation location) const {
  for (location = step_back(location); location.isValid(); location = step_back(location)) {
    if (const MacroUse* use = by_name_.lookup(location)) {
      return use;
    }
  }
  return nullptr;
}

std::optional<std::size_t> MacroLog::word_of(const MacroUse& use, SourceLocation location) const {
  for (; location.isValid(); location = step_back(location)) {
    if (const auto word = words_.find({&use, location}); word != words_.end()) {
      return word->second;
    }
  }
  return std::nullopt;
}

void MacroLog::collect(const MacroUse& use, const Stmt& node, std::vector<Operand>& found) const {
  const auto first = word_of(use, node.getBeginLoc());
  const auto last = first ? word_of(use, node.getEndLoc()) : std::nullopt;
  if (last && use.words[*first].argument == use.words[*last].argument) {
    found.push_back({&node, *first, *last});
    return;
  }
  const auto* call = dyn_cast<CXXOperatorCallExpr>(&node); // Its operator is no operand.
  for (const Stmt* child : node.children()) {
    if (child != nullptr && (call == nullptr || child != call->getCallee())) {
      collect(use, *child, found);
    }
  }
}

std::vector<Operand> MacroLog::operands_of(const MacroUse& use, const Stmt& expansion) const {
  std::vector<Operand> found;
  collect(use, expansion, found);
  // A macro may use an argument several times, and Catch2 both takes it apart and keeps it whole.
  std::ranges::stable_sort(found, {}, [](const Operand& operand) {
    return std::pair(operand.first_word, SIZE_MAX - operand.last_word);
  });
  std::vector<Operand> widest;
  for (const Operand& operand : found) {
    if (widest.empty() || operand.first_word > widest.back().last_word) {
      widest.push_back(operand);
    }
  }
  return widest;
}

} // namespace assay::inspect
