#pragma once

#include "trace/classifier.h"

namespace assay::trace {

struct Check {
  std::string file;
  std::vector<Sighting> steps;
  std::size_t required = 0;
  Path missing;
  StateId reached = start; ///< The essential state before the first one that is missing.
  std::vector<std::size_t> unexpected; ///< Positions in `steps`.
  std::vector<std::string> unsaid;     ///< The model's numbers that the agent never said.
  bool has_known_ending = false;
  bool passed = false;

  /// From 0 to 1.
  double share_matched() const;
};

Check check(const Model& model, Sightings run);

/// Why it failed, on one line.
std::string reason_of(const Check& result, const Model& model);

} // namespace assay::trace
