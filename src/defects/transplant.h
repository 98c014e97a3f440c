// For a fix whose own code has been rewritten since: puts whole statements back as they were.
#pragma once

#include "defects/token_changes.h"

#include <array>

namespace assay {

/// Two sets of edits to the same places, which differ only in the fix. If the tests pass with
/// `fixed` and fail with `faulty`, it is the bug that they notice.
struct Transplant {
  std::vector<Edit> faulty; ///< The code as it was before the fix.
  std::vector<Edit> fixed;  ///< As the fix left it. None where it still reads so.
};

constexpr std::size_t transplant_sizes = 4;

/// Ever larger: from the statements that the fix changed, to the bodies of their functions.
using Transplants = std::array<Transplant, transplant_sizes>;

/// Adds those for one file of a fix. `files` are where its functions may be now.
void add_transplants(const FilePatch& fix, CodeIndex& code, const std::vector<std::string>& files,
                     Transplants& transplants);

} // namespace assay
