// The `#if` chains of a file, and which of their branches a compiler has taken.
#pragma once

#include "model/span.h"
#include "support/files.h"

#include <map>
#include <set>
#include <vector>

namespace assay {

struct Branch {
  Span directive; ///< From its name to the end of its condition.
  Span text;      ///< Up to the next directive of its chain.
  Span lines;     ///< The same, as line numbers.
  bool is_else = false;
  bool has_code = false; ///< More than comments and directives.
};

using Chain = std::vector<Branch>;

/// Without those that no compiler can read otherwise, such as a header's guard; and without those
/// in parentheses, whose lines a macro's expansion may move.
std::vector<Chain> doubtful_chains(std::string_view text);

/// For each file that the preprocessor entered just once, the lines that gave it some output.
std::map<fs::path, std::set<std::uint32_t>> active_lines(std::string_view preprocessed,
                                                         const fs::path& directory);

/// The position of the branch that was taken, or the chain's size for none. Nothing if it cannot be
/// told.
std::optional<std::size_t> taken_branch(const Chain& chain, const std::set<std::uint32_t>& active);

/// Replaces the conditions by constants. No offset changes.
void force_branch(const Chain& chain, std::size_t taken, std::string& text);

} // namespace assay
