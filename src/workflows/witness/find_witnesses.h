// From survivors to the tests that kill them.
#pragma once

#include "build/shared_build.h"
#include "model/witness_result.h"

namespace assay {

struct WitnessOptions {
  std::uint64_t seed = 1;
  std::uint64_t runs = 0; ///< See `SearchInput`.
  std::string framework;  ///< Empty for the project's.
  bool includes_sources = false;
  bool wants_cpp = false;          ///< Even for a project in C.
  std::optional<std::string> file; ///< Where in the project the tests will be, if they will be.
};

/// For these positions in the plan. What it finds is in the ledger before it is shrunk.
WitnessResult find_witnesses(const Built& built, const std::vector<std::size_t>& mutants,
                             const WitnessOptions& options, Console& console);

} // namespace assay
