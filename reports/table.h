// Tables of plain text, which the terminal and Markdown both draw.
#pragma once

#include "support/console.h"

#include <vector>

namespace assay {

/// The first row is the head, and the first column names the rows.
using Table = std::vector<std::vector<std::string>>;

/// The first column is flush left, and the others flush right.
std::string render_table(const Table& table, const Style& style);
/// All columns are flush left.
std::string render_list(const Table& table, const Style& style);

/// "Line coverage   100.0%": a figure under the others.
std::string labelled_row(std::string_view label, std::string_view text);

} // namespace assay
