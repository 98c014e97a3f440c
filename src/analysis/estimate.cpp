#include "analysis/estimate.h"

#include <algorithm>
#include <cmath>

namespace assay {

Interval interval_for(Ratio seen, Ratio drawn) {
  if (seen.total == 0) {
    return {};
  }
  constexpr double z = 1.959964;
  const double share = *seen.percent() / 100;
  // Drawing without replacement tells as much as a larger sample with it would.
  const double correction = static_cast<double>(drawn.total - drawn.part) /
                            std::max(static_cast<double>(drawn.total) - 1, 1.0);
  const double spread = z * z * correction / static_cast<double>(seen.total);
  const double centre = (share + (spread / 2)) / (1 + spread);
  const double margin =
      std::sqrt((spread * share * (1 - share)) + (spread * spread / 4)) / (1 + spread);
  return {std::max(std::floor((centre - margin) * 1000) / 10, 0.0),
          std::min(std::ceil((centre + margin) * 1000) / 10, 100.0)};
}

Interval interval_of(const RunResult& result) {
  return interval_for(figures_of(result).score.ratio(), {result.sample->size, result.chosen_from});
}

} // namespace assay
