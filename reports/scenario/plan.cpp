#include "reports/scenario/plan.h"

#include "reports/scenario/delimited.h"
#include "support/mapped.h"
#include "support/text.h"
#include "support/version.h"
#include "witness/literals.h"

#include <algorithm>

namespace assay {

namespace embedded {
std::string_view scenario_table();
} // namespace embedded

namespace {

using namespace scenario;
using Words = std::vector<std::string>;

std::string role_of(const Slot& slot) {
  if (slot.is_event()) {
    return "event";
  }
  return slot.is_sequence() ? "sequence" : "context";
}

Words values_of(const Slot& slot) {
  return mapped(slot.values,
                [&](const Value& value) { return (value.is_negative ? "~" : "") + value.name(); });
}

/// JSON's readers agree on whole numbers only as far as 64 bits go. "exact" has the digits.
OrderedJson json_of(const Count& count) {
  constexpr std::size_t most_bits = 1000;
  if (count.fits_ulong_p()) {
    return count.get_ui();
  }
  return mpz_sizeinbase(count.get_mpz_t(), 2) < most_bits ? count.get_d()
                                                          : std::numeric_limits<double>::max();
}

std::string describe_gap(const Plan& plan, const std::optional<Gap>& gap) {
  const Count left = plan.space().allowed - plan.selected();
  if (left <= 0) {
    return labelled_row("Not covered", "nothing: every allowed case is selected");
  }
  std::string text = labelled_row("Not covered", to_text(left) + " of the allowed cases");
  if (gap && gap->missing > 0) {
    text += labelled_row("", fmt::format("{} of the {} combinations of {} values, such as:",
                                         with_commas(gap->missing), with_commas(gap->tuples),
                                         gap->strength));
    for (const std::string& example : gap->examples) {
      text += labelled_row("", "  " + on_one_line(example));
    }
  } else if (plan.strength() > 0 && !gap) {
    text += labelled_row("", fmt::format("a combination of more than {} may be missing",
                                         count_of(plan.strength(), "value")));
  }
  for (const Slot& slot : plan.model().slots) {
    if (slot.cover > 0 && slot.cover < slot.most) {
      text += labelled_row("", fmt::format("an order of more than {} of {} may be missing",
                                           count_of(slot.cover, "step"), on_one_line(slot.name)));
    }
  }
  return text;
}

Table table_of(const Plan& plan, const std::vector<Case>& cases) {
  Table table(1);
  std::ranges::transform(plan.columns(), std::back_inserter(table[0]), &Column::name);
  for (const Case& one : cases) {
    Words& row = table.emplace_back();
    for (std::size_t column = 0; column < one.cells.size(); ++column) {
      row.push_back((one.negative == column ? plan.settings().negative_prefix : "") +
                    text_of(one, plan.columns(), column));
    }
  }
  return table;
}

std::string initialiser_of(const Case& one, const std::vector<Column>& columns) {
  using witness::string_literal;
  Words members{string_literal(one.id),
                string_literal(one.negative ? columns[*one.negative].name : "")};
  for (std::size_t column = 0; column < columns.size(); ++column) {
    Words values = one.cells[column];
    // Two pointers in braces would be taken for the ends of one string.
    std::ranges::transform(values, values.begin(), [&](const std::string& value) {
      return columns[column].is_list ? "std::string(" + string_literal(value) + ")"
                                     : string_literal(value);
    });
    members.push_back(columns[column].is_list || values.empty() ? "{" + join(values, ", ") + "}"
                                                                : values[0]);
  }
  return "      {" + join(members, ", ") + "},\n";
}

std::string render_gtest(const Plan& plan, const std::vector<Case>& cases) {
  const std::vector<Column>& columns = plan.columns();
  const Words words = identifiers_of(columns);
  std::string members;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    // With a prefix, no slot's name can be a keyword or a macro.
    members += fmt::format("  {} slot_{};\n",
                           columns[column].is_list ? "std::vector<std::string>" : "std::string",
                           to_lower(words[column]));
  }
  std::string rows;
  for (const Case& one : cases) {
    rows += initialiser_of(one, columns);
  }
  return replace_all(replace_all(embedded::scenario_table(), "@members@\n", members), "@rows@\n",
                     rows);
}

} // namespace

std::string render_model(const Plan& plan, const Style& style) {
  constexpr std::size_t most_values = 6;
  Table table{{"Slot", "Kind", "Values"}};
  for (const Slot& slot : plan.model().slots) {
    table.push_back({slot.name, role_of(slot), some_of(values_of(slot), most_values)});
  }
  return render_list(table, style) + fmt::format("\n{} is valid: {}, {}, {}.\n",
                                                 on_one_line(plan.settings().model),
                                                 count_of(plan.model().slots.size(), "slot"),
                                                 count_of(plan.model().rules.size(), "constraint"),
                                                 count_of(plan.warnings().size(), "warning"));
}

OrderedJson json_of_model(const Plan& plan) {
  OrderedJson slots = OrderedJson::array();
  for (const Slot& slot : plan.model().slots) {
    slots.push_back({{"name", slot.name}, {"kind", role_of(slot)}, {"values", values_of(slot)}});
  }
  return {{"schema", json_schema_version},
          {"title", plan.model().title},
          {"slots", slots},
          {"constraints", plan.model().rules.size()},
          {"warnings", plan.warnings()}};
}

std::string render_plan(const Plan& plan, const std::optional<Gap>& gap, const Style& style) {
  constexpr std::size_t longest_rule = 100;
  const Space& space = plan.space();
  std::string text =
      plan.model().title.empty() ? "" : style.bold(on_one_line(plan.model().title)) + "\n";
  text += labelled_row("Generated", to_text(space.generated)) +
          labelled_row("Excluded", to_text(Count(space.generated - space.allowed)));
  for (const Exclusion& one : space.exclusions) {
    text += labelled_row("", fmt::format("  {} by {}  {}", to_text(one.cases),
                                         on_one_line(in_brief(one.rule, longest_rule)),
                                         style.dim(on_one_line(one.place))));
  }
  return text +
         labelled_row("Selected", fmt::format("{}, at {}", to_text(plan.selected()),
                                              on_one_line(plan.describe_reach()))) +
         describe_gap(plan, gap);
}

OrderedJson json_of_plan(const Plan& plan, const std::optional<Gap>& gap) {
  const Space& space = plan.space();
  const Count excluded = space.generated - space.allowed;
  OrderedJson rules = OrderedJson::array();
  for (const Exclusion& one : space.exclusions) {
    rules.push_back({{"rule", one.rule}, {"place", one.place}, {"excluded", json_of(one.cases)}});
  }
  OrderedJson uncovered;
  if (gap) {
    uncovered = {{"strength", gap->strength},
                 {"tuples", gap->tuples},
                 {"missing", gap->missing},
                 {"examples", gap->examples}};
  }
  return {{"schema", json_schema_version},
          {"generated", json_of(space.generated)},
          {"excluded", json_of(excluded)},
          {"selected", json_of(plan.selected())},
          {"exact",
           {{"generated", space.generated.get_str()},
            {"excluded", excluded.get_str()},
            {"selected", plan.selected().get_str()}}},
          {"strength", plan.strength()},
          {"seed", plan.settings().seed},
          {"rules", rules},
          {"uncovered", uncovered},
          {"warnings", plan.warnings()}};
}

Words candidate_formats() {
  return {"text", "tsv", "csv", "json", "gtest"};
}

std::string render_candidates(const Plan& plan, const std::vector<Case>& cases,
                              std::string_view format, const Style& style) {
  if (format == "json") {
    return to_text(json_of_candidates(plan, cases));
  }
  if (format == "gtest") {
    return render_gtest(plan, cases);
  }
  Table table = table_of(plan, cases);
  if (format != "text") {
    return format == "tsv" ? render_tsv(table) : render_csv(table);
  }
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::ranges::replace(table[row], "", "-");
    table[row].insert(table[row].begin(), row == 0 ? "#" : std::to_string(row));
  }
  return render_list(table, style);
}

OrderedJson json_of_candidates(const Plan& plan, const std::vector<Case>& cases) {
  OrderedJson candidates = OrderedJson::array();
  OrderedJson ids = OrderedJson::array();
  OrderedJson negatives = OrderedJson::array();
  for (const Case& one : cases) {
    candidates.push_back(json_of_cells(one, plan.columns()));
    ids.push_back(one.id);
    negatives.push_back(json_of_negative(one, plan.columns()));
  }
  return {{"schema", json_schema_version},
          {"selected", json_of(plan.selected())},
          {"strength", plan.strength()},
          {"candidates", candidates},
          {"ids", ids},
          {"negative", negatives},
          {"warnings", plan.warnings()}};
}

} // namespace assay
