// How long mutants will take, going by the probe.
#pragma once

#include "engine/exposures.h"

namespace assay {

struct Pace {
  unsigned jobs = 1;
  double build_seconds = 0; ///< For all units.
  std::size_t units = 0;
  bool builds_each = false;
};

/// It supposes that four in five of the mutants which make a difference are killed.
double seconds_to_decide(const std::vector<std::size_t>& mutants, const Exposures& exposures,
                         const Pace& pace);

} // namespace assay
