#include "scenario/seed_rows.h"

#include "scenario/model/words.h"
#include "support/text.h"

#include <algorithm>

namespace assay::scenario {
namespace {

std::uint32_t choice_named(std::string_view text, std::size_t slot, const Layout& layout) {
  const Model& model = layout.model;
  const auto is_it = [&](const std::string& name) {
    return model.folded(name) == model.folded(text);
  };
  for (std::uint32_t choice = 0; choice < layout.choices[slot].size(); ++choice) {
    if (model.slots[slot].pick == Pick::one
            ? std::ranges::any_of(model.slots[slot].values[choice].names, is_it)
            : is_it(layout.text_of(slot, layout.choices[slot][choice]))) {
      return choice;
    }
  }
  return unset;
}

class SeedReader {
public:
  SeedReader(const NamedText& source, Space& space, const Dialect& dialect)
      : notes_{source}, space_(space), layout_(space.layout), dialect_(dialect) {}

  std::vector<Row> read(std::vector<std::string>& warnings) {
    std::vector<Row> rows;
    for (const std::string_view line : split_lines(notes_.source.text)) {
      if (trim(line).empty()) {
        continue;
      }
      if (slots_.empty()) {
        read_names(line);
      } else if (Row row = read_row(line); !space_.context.allows(space_.valid_context, row)) {
        warn(line, "this row breaks a constraint, and is left out.");
      } else if (std::ranges::min(row) != unset) {
        rows.push_back(std::move(row));
      }
    }
    std::ranges::move(notes_.warnings, std::back_inserter(warnings));
    return rows;
  }

private:
  void warn(std::string_view part, std::string_view message) {
    notes_.warn(notes_.source.offset_of(part), message);
  }

  void read_names(std::string_view line) {
    const Model& model = layout_.model;
    for (const std::string_view name : split(line, '\t')) {
      const auto slot = model.find_slot(trim(name));
      slots_.push_back(slot && model.slots[*slot].is_context() ? slot : std::nullopt);
      if (!slots_.back() && !trim(name).empty()) {
        warn(name, fmt::format("the context has no slot '{}', so this column is left out.{}",
                               in_brief(name, 60),
                               slot ? "" : suggestion(trim(name), model.slot_names())));
      }
    }
    if (std::ranges::none_of(slots_, &std::optional<std::size_t>::has_value)) {
      throw notes_.source.error(
          notes_.source.offset_of(line),
          "the first line must name slots of the context, with tabs between them.");
    }
  }

  Row read_row(std::string_view line) {
    Row row(layout_.context_end, unset);
    const std::vector<std::string_view> cells = split(line, '\t');
    for (std::size_t column = 0; column < std::min(cells.size(), slots_.size()); ++column) {
      const std::string_view text = trim_blanks(cells[column]);
      if (!slots_[column] || text.empty() || layout_.model.slots[*slots_[column]].is_result) {
        continue;
      }
      std::uint32_t& choice = row[layout_.firsts[*slots_[column]]];
      choice = choice_named(text, *slots_[column], layout_);
      if (choice == unset && text.starts_with(dialect_.negative_prefix)) {
        choice = choice_named(trim_blanks(text.substr(dialect_.negative_prefix.size())),
                              *slots_[column], layout_);
      }
      if (choice == unset) {
        warn(text, fmt::format("'{}' is not a value of '{}', and is left out.", in_brief(text, 60),
                               layout_.model.slots[*slots_[column]].name));
      }
    }
    return row;
  }

  Draft notes_;
  Space& space_;
  const Layout& layout_;
  const Dialect& dialect_;
  std::vector<std::optional<std::size_t>> slots_;
};

} // namespace

std::vector<Row> read_seed_rows(const NamedText& source, Space& space, const Dialect& dialect,
                                std::vector<std::string>& warnings) {
  return SeedReader(source, space, dialect).read(warnings);
}

} // namespace assay::scenario
