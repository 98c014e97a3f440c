#include "reports/table.h"

#include "support/text.h"

#include <algorithm>

#include <fmt/format.h>

namespace assay {
namespace {

std::size_t characters_in(const std::string& text) {
  return static_cast<std::size_t>(std::ranges::count_if(
      text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }));
}

std::string render(const Table& table, const Style& style, std::size_t columns_flush_left) {
  std::vector<std::size_t> widths(table.at(0).size());
  for (const std::vector<std::string>& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], characters_in(on_one_line(row[column])));
    }
  }
  std::string text;
  for (const std::vector<std::string>& row : table) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string cell = on_one_line(row[column]);
      const std::string padding(widths[column] - characters_in(cell), ' ');
      line += column == 0 ? "" : "  ";
      line += column < columns_flush_left ? cell + padding : padding + cell;
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += (text.empty() ? style.bold(line) : line) + "\n";
  }
  return text;
}

} // namespace

std::string render_table(const Table& table, const Style& style) {
  return render(table, style, 1);
}

std::string render_list(const Table& table, const Style& style) {
  return render(table, style, SIZE_MAX);
}

std::string labelled_row(std::string_view label, std::string_view text) {
  return fmt::format("{:<16}{}\n", label, text);
}

} // namespace assay
