// Covering arrays: few rows that together hold every allowed tuple.
#pragma once

#include "scenario/covering/tuples.h"

namespace assay::scenario {

struct CoverTask {
  Diagram& diagram;
  Node allowed = always;
  std::vector<Interaction> interactions;
  std::vector<Row> seeds;   ///< Allowed, perhaps partial. The result begins with them, completed.
  std::vector<Row> present; ///< What these hold needs no further row.
  /// For each variable, how likely each value is where the coverage leaves a choice. May be empty.
  std::vector<std::vector<std::uint32_t>> weights;
  std::uint64_t seed = 1;
  double effort = 1; ///< A share of the usual search.
};

/// The same for one task on any machine: the search is bounded by its steps, not by a clock.
std::vector<Row> cover(const CoverTask& task);

} // namespace assay::scenario
