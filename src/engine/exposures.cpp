#include "engine/exposures.h"

#include <algorithm>

namespace assay {

const PointExposure* Exposures::of_switch(std::size_t mutant) const {
  const PlannedMutant& planned = plan.mutants[mutant];
  const bool has_switch =
      !planned.mutant.is_ignored() && planned.built_alone_because.empty() && !probe.needs_builds;
  return has_switch ? &probe.points[points.point_of_mutant(mutant)] : nullptr;
}

std::optional<std::vector<std::uint32_t>> Exposures::batches_reaching(std::size_t mutant) const {
  if (!plan.mutants[mutant].mutant.is_patch()) {
    // If it has no switch, that is because no hook would see all that runs it.
    const PointExposure* exposure = of_switch(mutant);
    return exposure != nullptr ? std::optional(exposure->reached) : std::nullopt;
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

bool Exposures::acts_beyond_its_switch(std::size_t mutant) const {
  const PlannedMutant& planned = plan.mutants[mutant];
  return planned.runs_at_compile_time ||
         std::ranges::any_of(planned.mutant.edits, [&](const Edit& edit) {
           return probe.sources_compiled.contains(edit.file);
         });
}

} // namespace assay
