// What the probe saw of each mutant of a plan.
#pragma once

#include "execution/point_table.h"
#include "execution/probe.h"

namespace assay {

struct Exposures {
  const Plan& plan;
  const PointTable& points;
  const Probe& probe;

  /// Null for a mutant without a switch.
  const PointExposure* of_switch(std::size_t mutant) const;

  /// The batches that run its switch, or else a statement that it edits. Nothing if coverage cannot
  /// tell, as outside a function.
  std::optional<std::vector<std::uint32_t>> batches_reaching(std::size_t mutant) const;

  /// Whether the compiler evaluates it too, or a test compiles it. To survive with its switch on
  /// then proves nothing.
  bool acts_beyond_its_switch(std::size_t mutant) const;
};

} // namespace assay
