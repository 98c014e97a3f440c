#include "scenario/case.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace assay::scenario {

std::string text_of(const Case& one, const std::vector<Column>& columns, std::size_t column) {
  return join(one.cells[column], columns[column].joiner);
}

std::string describe(const Case& one, const std::vector<Column>& columns) {
  std::vector<std::string> parts;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (!one.cells[column].empty()) {
      parts.push_back(fmt::format("{}={}{}", columns[column].name,
                                  one.negative == column ? "~" : "",
                                  text_of(one, columns, column)));
    }
  }
  return parts.empty() ? "(nothing)" : join(parts, " ");
}

OrderedJson json_of_cells(const Case& one, const std::vector<Column>& columns) {
  OrderedJson cells = OrderedJson::object();
  for (std::size_t column = 0; column < columns.size(); ++column) {
    cells[columns[column].name] = one.cells[column];
  }
  return cells;
}

OrderedJson json_of_negative(const Case& one, const std::vector<Column>& columns) {
  return one.negative ? OrderedJson(columns[*one.negative].name) : OrderedJson();
}

std::string input_of(const Case& one, const std::vector<Column>& columns) {
  const OrderedJson input{{"schema", 1},
                          {"id", one.id},
                          {"negative", json_of_negative(one, columns)},
                          {"slots", json_of_cells(one, columns)}};
  return line_of(input);
}

std::vector<std::string> identifiers_of(const std::vector<Column>& columns) {
  std::vector<std::string> words;
  std::set<std::string> taken;
  for (const Column& column : columns) {
    std::string stem = column.name;
    for (char& letter : stem) {
      const auto byte = static_cast<unsigned char>(letter);
      letter = std::isalnum(byte) != 0 ? static_cast<char>(std::toupper(byte)) : '_';
    }
    std::string word = stem;
    for (std::size_t number = 2; !taken.insert(word).second; ++number) {
      word = fmt::format("{}_{}", stem, number);
    }
    words.push_back(std::move(word));
  }
  return words;
}

Environment variables_of(const Case& one, const std::vector<Column>& columns) {
  Environment variables{{"ASSAY_CASE", one.id},
                        {"ASSAY_NEGATIVE", one.negative ? columns[*one.negative].name : ""}};
  const std::vector<std::string> words = identifiers_of(columns);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    variables["ASSAY_SLOT_" + words[column]] = text_of(one, columns, column);
  }
  return variables;
}

} // namespace assay::scenario
