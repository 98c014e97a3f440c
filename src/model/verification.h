// What `assay verify` found.
#pragma once

#include "model/result.h"

namespace assay {

/// A change whose verdict is known beforehand.
struct Control {
  std::string name;
  std::string engine;
  std::string file;
  std::uint32_t line = 0;
  Status expected = Status::error;
  Verdict verdict;

  bool holds() const { return verdict.status == expected; }
};

struct Comparison {
  Mutant mutant;
  Verdict fast;
  Verdict rebuild;

  /// A kill and a time-out count alike, as do the two ways to go undetected. A mutant that the
  /// tests detect may also be one that the compiler would have stopped first.
  bool agrees() const {
    return (is_detected(fast.status) && is_detected(rebuild.status)) ||
           (is_undetected(fast.status) && is_undetected(rebuild.status)) ||
           ((fast.status == Status::invalid || is_detected(fast.status)) &&
            rebuild.status == Status::invalid);
  }
};

struct Verification {
  std::uint64_t seed = 0;
  std::size_t population = 0; ///< The mutants that the sample was drawn from.
  std::vector<Control> controls;
  std::vector<Comparison> comparisons;
  /// If the prover was checked: how many detected mutants it was given, and those that it calls
  /// equivalent all the same.
  std::optional<std::size_t> given_to_prover;
  std::vector<MutantResult> false_proofs;
  std::map<std::string, std::string> texts; ///< Of the mutated files.
};

} // namespace assay
