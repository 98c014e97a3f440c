// The code that a build compiles, as tokens and functions, for matching entries against.
#pragma once

#include "model/plan.h"
#include "rewrite/tokens.h"
#include "support/line_index.h"

#include <functional>
#include <optional>
#include <span>

namespace assay {

using Tokens = std::span<const CodeToken>;

class IndexedFile {
public:
  IndexedFile(std::string name, std::string text, std::vector<FunctionSpan> functions);
  IndexedFile(const IndexedFile&) = delete;
  IndexedFile& operator=(const IndexedFile&) = delete;

  const std::string name;
  const std::string text;
  const LineIndex lines;
  const std::vector<CodeToken> tokens;
  const std::vector<FunctionSpan> functions;

  /// The tokens that begin in the span.
  Tokens tokens_in(Span span) const;
  /// The definitions of that name, which may leave out namespaces and classes. For no name, the
  /// whole file.
  std::vector<Span> scopes_named(const std::string& function) const;
  /// Each place in those scopes where the tokens stand.
  std::vector<Span> find(Tokens wanted, const std::string& function) const;
  std::string text_in(Span span) const { return text.substr(span.begin, span.end - span.begin); }
};

class CodeIndex {
public:
  /// `text_of` gives nothing for a file that the project does not have.
  CodeIndex(const Plan& plan, std::function<std::optional<std::string>(const std::string&)> text_of)
      : plan_{.functions = plan.functions, .read_by = plan.read_by}, text_of_(std::move(text_of)) {}

  bool exists(const std::string& name) const { return text_of_(name).has_value(); }
  /// Null unless the build compiles the file.
  const IndexedFile* file(const std::string& name);
  std::vector<std::string> file_names() const;

private:
  Plan plan_; ///< Only its files and functions.
  std::function<std::optional<std::string>(const std::string&)> text_of_;
  std::map<std::string, IndexedFile> files_;
};

/// From the first token's start to the last one's end.
inline Span span_of(Tokens tokens) {
  return {tokens.front().span.begin, tokens.back().span.end};
}

} // namespace assay
