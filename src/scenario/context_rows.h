// The rows of the context that a strength chooses.
#pragma once

#include "scenario/space.h"

namespace assay::scenario {

/// Whether the tuples of that strength are few enough to be kept track of.
bool can_cover(const Space& space, std::size_t strength);

/// As in PICT: the rows without a negative value hold every allowed tuple of other values, and each
/// negative value is seen with every tuple one smaller. So is each tuple that is allowed only
/// beside a negative value. The result begins with the seeds.
std::vector<Row> context_rows(Space& space, std::size_t strength, const std::vector<Row>& seeds,
                              std::uint64_t seed);

/// Of the allowed tuples of one strength, those that no row holds.
struct Gap {
  std::size_t strength = 0;
  std::size_t tuples = 0;
  std::size_t missing = 0;
  std::vector<std::string> examples;
};

/// Nothing if the tuples are too many to count quickly. Negative values are left out.
std::optional<Gap> gap_of(Space& space, const std::vector<Row>& rows, std::size_t strength);

} // namespace assay::scenario
