#include "rewrite/outline.h"

#include "rewrite/tokens.h"
#include "support/hash.h"
#include "support/line_index.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace assay {
namespace {

using Tokens = std::span<const CodeToken>;

bool has_any(Tokens tokens, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(tokens, [&](const CodeToken& token) {
    return std::ranges::find(words, token.text) != words.end();
  });
}

/// The tokens up to the brace that the last one closes, and that brace. Empty if there is none.
Tokens head_of(Tokens function) {
  int depth = 0;
  for (std::size_t end = function.size(); end > 0; --end) {
    const std::string_view token = function[end - 1].text;
    depth += token == "}" ? 1 : 0;
    depth -= token == "{" ? 1 : 0;
    if (depth == 0) {
      return token == "{" ? function.first(end) : Tokens();
    }
  }
  return {};
}

std::string_view unqualified(std::string_view name) {
  const std::size_t colons = name.rfind("::");
  return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

/// Constructors, destructors and operators are called without their names being written.
bool is_called_unnamed(std::string_view name) {
  const std::string_view own = unqualified(name);
  const std::string_view scope = name.substr(0, name.rfind("::"));
  return contains(name, "operator") || own.starts_with('~') ||
         (own != name && unqualified(scope) == own);
}

/// Whether code that never calls the function may depend on it, by a deduced type or a macro.
bool matters_without_running(Tokens function, Tokens head) {
  return head.empty() || has_any(head, {"auto", "decltype"}) ||
         std::ranges::any_of(function, &CodeToken::in_directive);
}

class Outliner {
public:
  Outliner(const std::string& text, const OutlineRequest& request)
      : request_(request), lines_(text), tokens_(tokens_of(text)) {}

  Outline outline() {
    for (const FunctionSpan& function : request_.functions) {
      if (next_ < tokens_.size() && function.span.begin >= tokens_[next_].span.begin) {
        rest_ += spelling(take_until(function.span.begin));
        add(function, take_until(function.span.end));
      }
    }
    outline_.rest = short_hash_of(rest_ + spelling(take_until(UINT32_MAX)));
    return std::move(outline_);
  }

private:
  Tokens take_until(std::uint32_t offset) {
    const std::size_t first = next_;
    while (next_ < tokens_.size() && tokens_[next_].span.begin < offset) {
      ++next_;
    }
    return Tokens(tokens_).subspan(first, next_ - first);
  }

  bool knows_its_line(const CodeToken& token) const {
    return request_.line_numbers.contains(token.span.begin) ||
           has_any({&token, 1}, {"__LINE__", "__builtin_LINE", "source_location"});
  }

  /// With the gaps between tokens, which tell `#define F (x)` from `#define F(x)`.
  std::string spelling(Tokens tokens) const {
    std::string text;
    const CodeToken* previous = nullptr;
    for (const CodeToken& token : tokens) {
      const bool touches = previous != nullptr && previous->span.end == token.span.begin;
      text += touches ? "" : (token.in_directive ? "\t" : " ");
      text += token.text;
      text += knows_its_line(token) ? std::to_string(lines_.line_of(token.span.begin)) : "";
      previous = &token;
    }
    return text;
  }

  void add(const FunctionSpan& function, Tokens tokens) {
    const Tokens head = head_of(tokens);
    std::set<Version> words;
    for (const CodeToken& token : tokens) {
      words.insert(short_hash_of(token.text));
    }
    outline_.functions.push_back({.span = function.span,
                                  .body = head.empty() ? 0 : head.back().span.end,
                                  .version = short_hash_of(fmt::format(
                                      "{} {}{}", rest_.size(), function.name, spelling(tokens))),
                                  .name = short_hash_of(unqualified(function.name)),
                                  .head = short_hash_of(function.name + spelling(head)),
                                  .words = {words.begin(), words.end()}});
    if (request_.in_the_rest.contains(function.span.begin) ||
        matters_without_running(tokens, head)) {
      rest_ += spelling(tokens);
    } else if (is_called_unnamed(function.name) || has_any(head, {"virtual"})) {
      rest_ += spelling(head);
    }
  }

  const OutlineRequest& request_;
  LineIndex lines_;
  std::vector<CodeToken> tokens_;
  std::size_t next_ = 0;
  std::string rest_;
  Outline outline_;
};

} // namespace

Outline outline_of(const std::string& text, const OutlineRequest& request) {
  return Outliner(text, request).outline();
}

} // namespace assay
