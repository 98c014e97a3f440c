#pragma once

#include "scenario/covering/covering.h"
#include "support/random.h"

namespace assay::scenario {

inline bool is_seeded(const CoverTask& task, std::size_t row, std::uint32_t variable) {
  return row < task.seeds.size() && task.seeds[row][variable] != unset;
}

/// Takes a row out of a covering array and mends the rest, again and again, until there are
/// `fewest` or the effort is spent. `tuples` counts `rows`, before and after.
void drop_rows(const CoverTask& task, Tuples& tuples, std::vector<Row>& rows, std::size_t fewest,
               Random& random);

} // namespace assay::scenario
