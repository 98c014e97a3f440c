// The statements of a block, told from its tokens alone, for code that can no longer be parsed.
#pragma once

#include "defects/token_changes.h"

namespace assay {

/// The inside of each pair of braces around `inner`, the innermost first.
std::vector<Stretch> blocks_around(const IndexedFile& file, Stretch inner);

/// The inside of each pair of braces in `outer` that no other there encloses.
std::vector<Stretch> blocks_in(const IndexedFile& file, Stretch outer);

/// They cover the block. A label of a `switch` counts as one.
std::vector<Stretch> statements_in(const IndexedFile& file, Stretch block);

/// The name before the parameters, if the block looks like the body of a function. Else empty.
std::string_view name_before(const IndexedFile& file, Stretch block);

/// The share of their tokens that the two have in common, in any order: from 0 to 1.
double similarity_of(Tokens one, Tokens other);

} // namespace assay
