// Code as tokens, which no reformatting changes. Nothing of Clang shows through this header.
#pragma once

#include "model/span.h"

#include <string_view>

namespace assay {

struct CodeToken {
  std::string_view text;
  Span span;
  bool in_directive = false;

  /// A name or a keyword.
  bool is_word() const;
  bool operator==(const CodeToken& other) const { return text == other.text; }
};

/// Without comments, and without preprocessing. The tokens point into `code`.
std::vector<CodeToken> tokens_of(const std::string& code);
std::vector<CodeToken> tokens_of(std::string&& code) = delete;

/// The same for any two texts that differ only in layout and comments. Judgments store it.
std::string code_hash_of(const std::string& code);

} // namespace assay
