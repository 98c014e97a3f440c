// The one place that knows how the syntax tree maps to bytes in files, through macros.
#pragma once

#include "model/plan.h"

#include <clang/AST/ASTContext.h>
#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>

namespace assay {

struct Range {
  clang::FileID file;
  Span span;

  Range start() const { return {file, {span.begin, span.begin}}; }
  Range finish() const { return {file, {span.end, span.end}}; }
};

class SourceText {
public:
  explicit SourceText(const clang::ASTContext& ast)
      : sources_(ast.getSourceManager()), language_(ast.getLangOpts()) {}

  /// The token, if it is written in a file or in an argument of a macro, not in a macro's body.
  std::optional<Range> token(clang::SourceLocation location) const;

  /// The bytes that make up the node and nothing else, if there are such. A whole use of a macro
  /// can be a node; a part of one cannot.
  std::optional<Range> range(clang::SourceRange tokens) const;
  std::optional<Range> range(const clang::Stmt& node) const;

  /// Where text can go directly before a statement whose parent is `parent`.
  std::optional<Range> before(const clang::Stmt& statement, const clang::Stmt* parent) const;

  std::string_view text(Range range) const;
  /// From the start of the line up to `place`.
  std::string_view line_before(Range place) const;
  /// The last line above `place` that is not blank.
  std::string_view line_above(Range place) const;

  /// `scope` with `edited` replaced.
  std::string with_edit(Range scope, Range edited, std::string_view replacement) const;
  /// `replacement`, with spaces added where it would merge with the token before or after.
  std::string spaced(Range edited, std::string replacement) const;

  /// The same tokens without comments and line breaks. Nothing, if there is a directive among
  /// them or a literal that spans lines.
  std::optional<std::string> on_one_line(std::string_view code) const;
  std::optional<std::string> on_one_line(const clang::Stmt& node) const;
  bool has_directive(Range range) const;
  /// The tokens with nothing between them, which no reformatting changes.
  std::string without_layout(std::string_view code) const;

private:
  const clang::SourceManager& sources_;
  const clang::LangOptions& language_;
};

struct RawToken {
  std::string_view text;
  clang::tok::TokenKind kind = clang::tok::unknown;
  bool starts_line = false;
};

/// For lexing a file without knowing whether it is C or C++.
const clang::LangOptions& any_language();

/// The tokens of `code`, comments among them, without preprocessing.
std::vector<RawToken> raw_tokens(const std::string& code, const clang::LangOptions& language);

} // namespace assay
