#include "reports/scenario/delimited.h"

#include "scenario/model/words.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

std::string csv_cell(const std::string& cell) {
  const std::size_t first = cell.find_first_not_of(" \t\r\n");
  // A spreadsheet knows neither hexadecimal numbers nor "-inf".
  const bool is_decimal =
      cell.find_first_not_of("+-.0123456789eE") == std::string::npos && scenario::number_in(cell);
  const bool is_formula =
      first != std::string::npos && contains("=+-@", cell.substr(first, 1)) && !is_decimal;
  const std::string text = (is_formula ? "'" : "") + valid_utf8(cell);
  // Some spreadsheets split at a semicolon or a tab, after which a formula could begin.
  return text.find_first_of(",;\t\"\r\n") == std::string::npos
             ? text
             : '"' + replace_all(text, "\"", "\"\"") + '"';
}

std::string tsv_cell(const std::string& cell) {
  return replace_all(replace_all(printable(cell), "\t", "\\t"), "\n", "\\n");
}

std::string render(const Table& table, std::string (*write)(const std::string&),
                   std::string_view separator, std::string_view line_end) {
  std::string text;
  for (std::vector<std::string> row : table) {
    std::ranges::transform(row, row.begin(), write);
    text.append(join(row, separator)).append(line_end);
  }
  return text;
}

} // namespace

std::string render_csv(const Table& table) {
  return render(table, csv_cell, ",", "\r\n");
}

std::string render_tsv(const Table& table) {
  return render(table, tsv_cell, "\t", "\n");
}

} // namespace assay
