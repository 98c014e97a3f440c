// What a patch changes in a file's tokens, whatever it does to layout and comments.
#pragma once

#include "defects/code_index.h"
#include "project/patch.h"

namespace assay {

/// The code on one side of a patch, and the bytes of it that each run of changed lines covers.
struct Side {
  std::string text;
  std::vector<Span> runs;
};

/// `sign` is '-' for the code before, and '+' for the code after.
Side side_of(const PatchHunk& hunk, char sign);

/// The whole file before the patch and after it. `text` is the file after it.
std::pair<Side, Side> sides_of_file(const FilePatch& patch, const std::string& text);

/// Positions among the tokens of a file.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  bool contains(Stretch other) const { return begin <= other.begin && other.end <= end; }
  Tokens in(const IndexedFile& file) const { return Tokens(file.tokens).subspan(begin, size()); }
};

/// The tokens that begin in the span.
Stretch stretch_of(const IndexedFile& file, Span span);

struct TokenChange {
  Stretch before; ///< Without the tokens at either end that are the same on both sides.
  Stretch after;
  Span lines_before; ///< The bytes of its whole lines.
  Span lines_after;
};

struct TokenChanges {
  TokenChanges(const Side& old_side, const Side& new_side);

  const IndexedFile before;
  const IndexedFile after;
  std::vector<TokenChange> all;
};

/// From the token before to the token after, so that line breaks around directives carry over.
Span with_gaps(const IndexedFile& file, Stretch stretch);

} // namespace assay
