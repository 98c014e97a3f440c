#pragma once

#include "model/mutant.h"
#include "model/witness.h"

#include <cstdint>

namespace assay {

struct SearchedMutant {
  Mutant mutant;
  Witness witness;
};

/// What `assay witness` has found.
struct WitnessResult {
  std::string framework;
  std::uint64_t seed = 0;
  std::vector<SearchedMutant> mutants;
  std::size_t tests = 0;
  std::string file;  ///< All the tests, with their includes.
  std::string steps; ///< How to add them to the build, unless they go into a test program as it is.
};

} // namespace assay
