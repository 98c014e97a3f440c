#pragma once

#include "scenario/space.h"

namespace assay::scenario {

/// Reads PICT's seeding file: a line of names, and a line for each row, with tabs between. As in
/// PICT, an unknown name or value is left out, and so is a row that breaks a constraint.
std::vector<Row> read_seed_rows(const NamedText& source, Space& space, const Dialect& dialect,
                                std::vector<std::string>& warnings);

} // namespace assay::scenario
