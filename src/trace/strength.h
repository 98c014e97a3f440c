// Mutation testing of a model: which changes to a passing run would it notice?
#pragma once

#include "trace/checking.h"

namespace assay::trace {

/// All the changes of one kind to the same states.
struct Change {
  std::string kind; ///< "drop", "swap" or "insert".
  std::vector<std::string> states;
  std::size_t tried = 0;
  std::size_t noticed = 0;
};

/// Of each run, with at most 500 of each kind, spread evenly: a step is dropped; two neighbours are
/// swapped; a step is repeated, or one is put in that this run or any run lacks.
std::vector<Change> strength_of(const Model& model, const std::vector<Check>& passed);

} // namespace assay::trace
