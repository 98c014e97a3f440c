#include "rewrite/syntax/source_text.h"

#include "support/text.h"

#include <clang/AST/Stmt.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace assay {
namespace {

bool is_directive(const RawToken& token) {
  return token.kind == clang::tok::hash && token.starts_line;
}

bool would_merge(char left, char right) {
  const auto is_word = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  const std::string pair{left, right};
  return (is_word(left) && is_word(right)) ||
         contains("++ -- && || /* // << >> -> <: == <= >= != += -=", pair);
}

/// The last token before the statement that a label or a loop holds.
clang::SourceLocation end_of_head(const clang::Stmt* holder) {
  if (const auto* label = llvm::dyn_cast_or_null<clang::SwitchCase>(holder)) {
    return label->getColonLoc();
  }
  if (const auto* loop = llvm::dyn_cast_or_null<clang::WhileStmt>(holder)) {
    return loop->getRParenLoc();
  }
  const auto* loop = llvm::dyn_cast_or_null<clang::ForStmt>(holder);
  return loop != nullptr ? loop->getRParenLoc() : clang::SourceLocation();
}

} // namespace

const clang::LangOptions& any_language() {
  static const clang::LangOptions language = [] {
    clang::LangOptions options;
    options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = options.LineComment = true;
    options.RawStringLiterals = true;
    return options;
  }();
  return language;
}

std::vector<RawToken> raw_tokens(const std::string& code, const clang::LangOptions& language) {
  clang::Lexer lexer({}, language, code.data(), code.data(), code.data() + code.size());
  lexer.SetCommentRetentionState(true);
  std::vector<RawToken> tokens;
  clang::Token token;
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    const char* end = lexer.getBufferLocation();
    tokens.push_back({{end - token.getLength(), end}, token.getKind(), token.isAtStartOfLine()});
  }
  return tokens;
}

std::optional<Range> SourceText::token(clang::SourceLocation location) const {
  while (location.isMacroID() && sources_.isMacroArgExpansion(location)) {
    location = sources_.getImmediateSpellingLoc(location);
  }
  if (location.isInvalid() || location.isMacroID()) {
    return std::nullopt;
  }
  const auto [file, offset] = sources_.getDecomposedLoc(location);
  return Range{file,
               {offset, offset + clang::Lexer::MeasureTokenLength(location, sources_, language_)}};
}

std::optional<Range> SourceText::range(clang::SourceRange tokens) const {
  const clang::CharSourceRange bytes = clang::Lexer::makeFileCharRange(
      clang::CharSourceRange::getTokenRange(tokens), sources_, language_);
  if (bytes.isInvalid()) {
    return std::nullopt;
  }
  const auto [file, offset] = sources_.getDecomposedLoc(bytes.getBegin());
  return Range{file, {offset, sources_.getFileOffset(bytes.getEnd())}};
}

std::optional<Range> SourceText::range(const clang::Stmt& node) const {
  return range(node.getSourceRange());
}

std::optional<Range> SourceText::before(const clang::Stmt& statement,
                                        const clang::Stmt* parent) const {
  clang::SourceLocation start = statement.getBeginLoc();
  // A macro that is empty here, before a bare `;`, may be the statement in another configuration.
  if (const auto* empty = llvm::dyn_cast<clang::NullStmt>(&statement);
      empty != nullptr && empty->hasLeadingEmptyMacro() && start.isFileID()) {
    const clang::SourceLocation head = end_of_head(parent);
    if (head.isValid() && head.isFileID()) {
      start = clang::Lexer::findNextToken(head, sources_, language_)
                  .value_or(clang::Token())
                  .getLocation();
    }
  }
  clang::SourceLocation macro_name;
  if (start.isMacroID() &&
      clang::Lexer::isAtStartOfMacroExpansion(start, sources_, language_, &macro_name)) {
    start = macro_name;
  } else if (start.isMacroID() && (parent == nullptr || !token(parent->getBeginLoc()) ||
                                   !parent->getBeginLoc().isMacroID())) {
    // An argument that is a statement here may be an expression elsewhere in the same macro.
    return std::nullopt;
  }
  const auto first = token(start);
  return first ? std::optional(first->start()) : std::nullopt;
}

std::string_view SourceText::text(Range range) const {
  return sources_.getBufferData(range.file).slice(range.span.begin, range.span.end);
}

std::string_view SourceText::line_before(Range place) const {
  const std::string_view head = text({place.file, {0, place.span.begin}});
  return head.substr(head.rfind('\n') + 1);
}

std::string_view SourceText::line_above(Range place) const {
  std::string_view head = text({place.file, {0, place.span.begin}});
  head = trim(head.substr(0, head.size() - line_before(place).size()));
  return trim(head.substr(head.rfind('\n') + 1));
}

std::string SourceText::with_edit(Range scope, Range edited, std::string_view replacement) const {
  return std::string(text(scope))
      .replace(edited.span.begin - scope.span.begin, edited.span.end - edited.span.begin,
               replacement);
}

std::string SourceText::spaced(Range edited, std::string replacement) const {
  const llvm::StringRef all = sources_.getBufferData(edited.file);
  const char before = edited.span.begin > 0 ? all[edited.span.begin - 1] : '\n';
  const char after = edited.span.end < all.size() ? all[edited.span.end] : '\n';
  const auto merge = [](char left, char right) {
    return left != ' ' && right != ' ' && would_merge(left, right);
  };
  if (replacement.empty()) {
    return merge(before, after) ? " " : "";
  }
  // `0xE+1` is one token, and no number.
  const bool looks_like_exponent = llvm::isDigit(replacement.front()) &&
                                   replacement.back() == 'E' && (after == '+' || after == '-');
  return fmt::format("{}{}{}", merge(before, replacement.front()) ? " " : "", replacement,
                     looks_like_exponent || merge(replacement.back(), after) ? " " : "");
}

std::optional<std::string> SourceText::on_one_line(std::string_view code) const {
  const std::string spliced = replace_all(replace_all(code, "\\\r\n", ""), "\\\n", "");
  std::string line;
  const char* previous_end = nullptr;
  for (const RawToken& token : raw_tokens(spliced, language_)) {
    if (token.kind == clang::tok::comment) {
      continue;
    }
    if (is_directive(token) || contains(token.text, "\n")) {
      return std::nullopt;
    }
    if (!line.empty() && token.text.begin() != previous_end) {
      line += ' ';
    }
    line += token.text;
    previous_end = token.text.end();
  }
  return line;
}

std::optional<std::string> SourceText::on_one_line(const clang::Stmt& node) const {
  const auto bytes = range(node);
  return bytes ? on_one_line(text(*bytes)) : std::nullopt;
}

bool SourceText::has_directive(Range range) const {
  const std::string code(text(range));
  return contains(code, "#") && std::ranges::any_of(raw_tokens(code, language_), is_directive);
}

std::string SourceText::without_layout(std::string_view code) const {
  const std::string terminated(code);
  std::string tokens;
  for (const RawToken& token : raw_tokens(terminated, language_)) {
    if (token.kind != clang::tok::comment) {
      tokens += token.text;
    }
  }
  return tokens;
}

} // namespace assay
