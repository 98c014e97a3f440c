// Looks for scripts that tell mutants from the original. In each round it makes inputs for every
// function that still has a mutant, probes them, and tries each mutant on those that infect it.
#pragma once

#include "support/progress.h"
#include "witness/target_mutant.h"

namespace assay::witness {

constexpr std::size_t search_rounds = 25;

struct SearchInput {
  const Api& api;
  const ScriptMaker& maker;
  const Routes& routes;
  std::map<std::uint32_t, std::string> coverage; ///< The function of each line and branch.
  std::vector<std::string> words;
  std::vector<std::string> samples;
  std::vector<Script> known; ///< Witnesses from before, which go first.
  std::uint64_t seed = 1;
  std::uint64_t runs = 0; ///< Inputs per function. With 0, more if there are few functions.
};

/// How the search for one mutant went.
struct SearchOutcome {
  std::optional<Kill> kill;
  std::size_t inputs = 0; ///< That were made for its function.
  std::size_t usable = 0; ///< Of those, on which the original finished and was clean.
  bool is_reached = false;
  bool is_infected = false;
  bool has_tripped = false; ///< A sanitizer stopped the mutant, and not the original.
  bool was_unsteady = false;
};

/// The result depends on the seed, and not on the number of threads.
std::vector<SearchOutcome> search(const std::vector<TargetMutant>& targets,
                                  const SearchInput& input, const HarnessRunner& runner,
                                  Progress& progress);

/// Explains why a search ended without a kill.
std::string why_no_witness(const SearchOutcome& searched);

} // namespace assay::witness
