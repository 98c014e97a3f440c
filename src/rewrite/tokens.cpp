#include "rewrite/tokens.h"

#include "rewrite/syntax/source_text.h"
#include "support/hash.h"
#include "support/text.h"

#include <clang/Basic/CharInfo.h>

namespace assay {

bool CodeToken::is_word() const {
  return clang::isValidAsciiIdentifier(text, /*AllowDollar=*/true);
}

std::vector<CodeToken> tokens_of(const std::string& code) {
  std::vector<CodeToken> tokens;
  bool in_directive = false;
  for (const RawToken& token : raw_tokens(code, any_language())) {
    if (token.starts_line) {
      in_directive = token.kind == clang::tok::hash;
    }
    std::string_view text = token.text;
    if (text.starts_with("\\\n") || text.starts_with("\\\r\n")) {
      text.remove_prefix(text.find('\n') + 1); // A token takes in the line splice before it.
    }
    if (token.kind != clang::tok::comment) {
      const auto begin = static_cast<std::uint32_t>(text.data() - code.data());
      tokens.push_back(
          {text, {begin, begin + static_cast<std::uint32_t>(text.size())}, in_directive});
    }
  }
  return tokens;
}

std::string code_hash_of(const std::string& code) {
  std::string joined;
  for (const CodeToken& token : tokens_of(code)) {
    joined += token.text; // With nothing between them, so that `> >` is `>>`.
  }
  return hash_of(replace_all(joined, "\r\n", "\n")).substr(0, 12);
}

} // namespace assay
