// One case, as it is shown and as an adapter gets it.
#pragma once

#include "process/command.h"
#include "support/json.h"

namespace assay::scenario {

/// A slot, or the moment of an event.
struct Column {
  std::string name;
  std::string joiner;
  bool is_list = false; ///< It may have more values than one.
  bool is_ordered = false;
};

struct Case {
  std::size_t number = 0; ///< In its plan, from 1.
  std::string id;         ///< The same for these values in any plan.
  std::vector<std::vector<std::string>> cells;
  std::optional<std::size_t> negative; ///< The column whose value the system should reject.
};

std::string text_of(const Case& one, const std::vector<Column>& columns, std::size_t column);
/// "MODE=safe OPS=A,B", without what is absent.
std::string describe(const Case& one, const std::vector<Column>& columns);
/// {"MODE": ["safe"], "OPS": ["A", "B"]}
OrderedJson json_of_cells(const Case& one, const std::vector<Column>& columns);
/// The name of the column with a negative value, or null.
OrderedJson json_of_negative(const Case& one, const std::vector<Column>& columns);

/// For the adapter's standard input.
std::string input_of(const Case& one, const std::vector<Column>& columns);
/// For each column, a word of ASCII letters, digits and underscores that no other one has.
std::vector<std::string> identifiers_of(const std::vector<Column>& columns);
Environment variables_of(const Case& one, const std::vector<Column>& columns);

} // namespace assay::scenario
