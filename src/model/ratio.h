#pragma once

#include "support/serializable.h"

#include <cstddef>
#include <optional>

namespace assay {

struct Ratio {
  std::size_t part = 0;
  std::size_t total = 0;

  /// Nothing for 0 ÷ 0.
  std::optional<double> percent() const;
  /// To one decimal; but never 100 unless nothing is missing, and never 0 unless all is.
  std::optional<double> rounded_percent() const;
  bool operator==(const Ratio&) const = default;
};
ASSAY_SERIALIZABLE(Ratio, part, total)

} // namespace assay
