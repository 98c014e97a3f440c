// Finds code again after it has been edited.
#pragma once

#include "defects/token_changes.h"

namespace assay {

/// For a word of some earlier code, how it is written now.
using NewNames = std::map<std::string_view, std::string>;

NewNames new_names_in(Tokens earlier, Tokens now);
std::string renamed(const std::string& code, const NewNames& names);

struct Nearness {
  std::size_t distance = SIZE_MAX; ///< In tokens added, removed or changed.
  Span span;
};

/// The stretch of `code` with the least edit distance to `wanted`.
Nearness nearest_in(Tokens code, Tokens wanted);

/// The edit that takes the change back in `now`, where its code or the code around it has been
/// edited since. Names that were renamed there are renamed in what it puts back. Nothing unless
/// most of that code is still to be found in `scope`.
std::optional<Edit> undo_in_edited_code(const TokenChanges& changes, const TokenChange& change,
                                        const IndexedFile& now, Span scope);

} // namespace assay
