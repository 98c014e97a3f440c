#include "engine/exposures.h"

namespace assay {

const PointExposure* Exposures::of_switch(std::size_t mutant) const {
  const PlannedMutant& planned = plan.mutants[mutant];
  const bool has_switch = !planned.mutant.is_ignored() && planned.built_alone_because.empty();
  return has_switch ? &probe.points[points.point_of_mutant(mutant)] : nullptr;
}

std::optional<std::vector<std::uint32_t>> Exposures::batches_reaching(std::size_t mutant) const {
  if (const PointExposure* exposure = of_switch(mutant)) {
    return exposure->reached;
  }
  if (!plan.mutants[mutant].mutant.is_from_catalog()) {
    return std::nullopt; // It has no switch because the compiler evaluates it, which no hook sees.
  }
  std::set<std::uint32_t> batches;
  for (const Edit& edit : plan.mutants[mutant].mutant.edits) {
    const std::vector<std::uint32_t> lines = points.lines_of(edit, plan);
    if (lines.empty()) {
      return std::nullopt;
    }
    for (const std::uint32_t point : lines) {
      batches.insert(probe.points[point].reached.begin(), probe.points[point].reached.end());
    }
  }
  return std::vector(batches.begin(), batches.end());
}

} // namespace assay
