#include "model/ratio.h"

#include <algorithm>
#include <cmath>

namespace assay {

std::optional<double> Ratio::percent() const {
  if (total == 0) {
    return std::nullopt;
  }
  return 100.0 * static_cast<double>(part) / static_cast<double>(total);
}

std::optional<double> Ratio::rounded_percent() const {
  const std::optional<double> exact = percent();
  if (!exact || part == 0 || part == total) {
    return exact;
  }
  return std::clamp(std::round(*exact * 10) / 10, 0.1, 99.9);
}

} // namespace assay
