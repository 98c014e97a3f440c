// Tables for other programs.
#pragma once

#include "reports/table.h"

namespace assay {

/// RFC 4180, for a spreadsheet: a cell that it would take for a formula gets a `'` in front.
std::string render_csv(const Table& table);

/// Cells as they are, but for control characters, which are spelt out.
std::string render_tsv(const Table& table);

} // namespace assay
