// Finds a catalog entry in the code as it is now.
#pragma once

#include "defects/catalog.h"
#include "defects/code_index.h"

namespace assay {

/// Why an entry gives no mutant.
struct EntryProblem {
  std::string kind;       ///< "stale", "ambiguous", "unchanged", "overlapping" or "invalid".
  std::uint32_t line = 0; ///< In the catalog.
  std::string message;
};

struct Resolution {
  Mutant mutant;
  std::optional<EntryProblem> problem;
  std::vector<std::string> warnings;
};

Resolution resolve(const Defect& defect, CodeIndex& code);

/// For an entry that the compiler rejects with this error.
EntryProblem does_not_compile(const Defect& defect, const std::string& error);

/// "assay-catalog.toml:12: 'late-fee' is stale: …"
std::string describe(const Defect& defect, const EntryProblem& problem);

} // namespace assay
