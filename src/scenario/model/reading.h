// Reads a model, in assay's JSON format or in PICT's.
#pragma once

#include "scenario/model/model.h"
#include "support/named_text.h"

#include <functional>

namespace assay::scenario {

/// PICT's options for the text of a model.
struct Dialect {
  std::string value_separator = ",";
  std::string alias_separator = "|";
  std::string negative_prefix = "~";
  bool is_case_sensitive = false;
};

/// A model as it is being read, with the checks that both formats share.
struct Draft {
  const NamedText& source;
  Model model;
  std::vector<std::string> warnings;

  void add_slot(Slot slot);
  /// `names` are those of its slots, each with its offset.
  void add_sub_model(const std::vector<std::pair<std::string, std::size_t>>& names,
                     std::size_t strength, std::size_t offset);
  /// Throws if there is none of that name.
  std::size_t slot_named(std::string_view name, std::size_t offset) const;
  void warn(std::size_t offset, std::string_view message);
};

/// The format is told by the content.
Draft read_model(const NamedText& source, const Dialect& dialect);

void read_json_model(Draft& draft);
void read_pict_model(Draft& draft, const Dialect& dialect);

/// Adds the constraints in `text`, which begins at `offset` in the file. The last one may lack its
/// semicolon.
void read_constraints(Draft& draft, std::string_view text, std::size_t offset);

} // namespace assay::scenario
