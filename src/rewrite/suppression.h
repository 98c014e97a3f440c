// `// assay: ignore[-next-line|-begin|-end] [operators] -- reason`, and Mull's comments.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay {

/// A kind of mutant: all of an operator's, or only those that change `from`, or `from` to `to`.
struct MutantKind {
  std::string operator_name;
  std::string from;
  std::string to;

  /// `one` is a mutant's own operator and edit.
  bool includes(const MutantKind& one) const;
};

struct Suppression {
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
  std::optional<std::vector<MutantKind>> kinds; ///< Nothing for all.
  std::string reason;

  bool covers(std::uint32_t line, const MutantKind& mutant) const;
};

struct Comment {
  std::uint32_t line = 0;
  std::string_view text;
};

/// Throws for a comment that is addressed to assay and makes no sense, since ignoring it would
/// change the score without a word.
std::vector<Suppression> read_suppressions(const std::string& file, const std::string& text);

/// `mull-ignore`, `mull-ignore-next`, `mull-off` and `mull-on`. They are another tool's, so none is
/// an error.
std::vector<Suppression> read_mull_comments(const std::vector<Comment>& comments);

} // namespace assay
