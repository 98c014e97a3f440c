// What a sample says of the score of all mutants.
#pragma once

#include "analysis/score.h"

namespace assay {

constexpr int confidence_percent = 95;

/// In percent, rounded outwards to one decimal.
struct Interval {
  double low = 0;
  double high = 100;
};

/// Wilson's interval for `seen`, narrowed as the `drawn` part of the mutants nears the whole.
Interval interval_for(Ratio seen, Ratio drawn);

/// For a result that has a sample.
Interval interval_of(const RunResult& result);

} // namespace assay
