// Proves that a mutant does the same as the original. Nothing of LLVM shows through.
//
// Each unit is compiled once, to unoptimised IR, with a switch for each candidate. A function that
// holds a candidate's switch is then copied with it on and with it off, and both copies are
// optimised. If they come out different, Z3 gets a try. The candidate is equivalent if one of the
// two succeeds in every function of every unit.
#pragma once

#include "rewrite/planner.h"

namespace assay {

constexpr const char* proof_by_optimiser = "optimises to the same LLVM IR as the original";
constexpr const char* proof_by_solver =
    "takes the same steps as the original for every input, by Z3";

/// Whether the mutant's switch stands for all of its effects, as a proof needs.
bool can_be_proved(const PlannedMutant& mutant);

struct Proofs {
  std::map<std::size_t, std::string> equivalent;       ///< With the method.
  std::map<std::size_t, std::uint64_t> optimised_code; ///< See `MutantResult`.
  /// The units that Clang could not compile, with its errors. What they read is not proved.
  std::map<std::string, std::string> failures;
};

/// Positions in the plan.
struct Candidates {
  std::vector<std::size_t> all;
  std::set<std::size_t> for_solver; ///< Those of them that are worth its time.
  /// Those that another machine examines. They get switches here too, since those shape the code
  /// that the optimiser sees, and the answers must not depend on how the work is split.
  std::set<std::size_t> elsewhere;
};

/// `progress` advances by one for each unit.
Proofs prove_equivalent(const Plan& plan, const Candidates& candidates, PlanInput input,
                        Progress& progress);

} // namespace assay
