#include "reports/trace/traces.h"

#include "reports/figures.h"
#include "reports/table.h"
#include "support/mapped.h"
#include "support/text.h"
#include "support/version.h"

#include <algorithm>

namespace assay {
namespace {

using namespace trace;
using Words = std::vector<std::string>;

constexpr std::size_t longest_name = 300;

std::string render_names(std::string_view label, const Words& names, std::size_t most) {
  std::string text;
  for (std::size_t index = 0; index < std::min(names.size(), most); ++index) {
    text +=
        labelled_row(index == 0 ? label : "", on_one_line(in_brief(names[index], longest_name)));
  }
  return text +
         (names.size() > most
              ? labelled_row("", fmt::format("and {} more", with_commas(names.size() - most)))
              : "");
}

Words unexpected_in(const trace::Check& check) {
  return mapped(check.unexpected, [&](std::size_t place) { return check.steps[place].name; });
}

/// Those tried and those noticed, of one kind or of all.
std::pair<std::size_t, std::size_t> total_of(const std::vector<trace::Change>& changes,
                                             std::string_view kind) {
  std::pair<std::size_t, std::size_t> total;
  for (const trace::Change& change : changes) {
    if (kind == change.kind || kind == "all") {
      total.first += change.tried;
      total.second += change.noticed;
    }
  }
  return total;
}

constexpr std::array kinds{"drop", "swap", "insert", "all"};

} // namespace

std::string render_trace_model(const trace::Model& model, const Style& style) {
  constexpr std::size_t most_essential = 50;
  constexpr std::size_t most_others = 10;
  const Words essential = model.names_of(model.essential);
  return render_names("Essential", essential.empty() ? Words{"none"} : essential, most_essential) +
         render_names("In any order", model.names_of(model.unordered()), most_essential) +
         render_names("Must say", {model.numbers.begin(), model.numbers.end()}, most_essential) +
         style.dim(render_names("Optional", model.names_of(model.optional()), most_others)) +
         labelled_row("Learnt from", fmt::format("{}: {}, {}, {} where paths converge",
                                                 count_of(model.runs.size(), "run"),
                                                 count_of(model.states.size(), "state"),
                                                 count_of(model.endings.size(), "ending"),
                                                 count_of(model.convergences.size(), "place")));
}

OrderedJson json_of_trace_model(const trace::Model& model) {
  return {{"schema", json_schema_version},
          {"runs", model.runs},
          {"essential", model.names_of(model.essential)},
          {"any_order", model.names_of(model.unordered())},
          {"numbers", model.numbers},
          {"optional", model.names_of(model.optional())},
          {"endings", model.names_of({model.endings.begin(), model.endings.end()})}};
}

std::vector<std::pair<std::string, std::string>> remarks_on(const trace::Check& check,
                                                            const trace::Model& model) {
  constexpr std::size_t most_unexpected = 10;
  std::vector<std::pair<std::string, std::string>> remarks;
  if (!check.missing.empty()) {
    remarks = {{"First missing", model.name_of(check.missing[0])},
               {"Last reached", model.name_of(check.reached)}};
  }
  if (!check.passed && check.required > 0) {
    remarks.emplace_back("Matched",
                         fmt::format("{} of {} ({:.0f}%)", check.required - check.missing.size(),
                                     count_of(check.required, "essential state"),
                                     100 * check.share_matched()));
  }
  const Words unexpected = unexpected_in(check);
  for (std::size_t index = 0; index < std::min(unexpected.size(), most_unexpected); ++index) {
    remarks.emplace_back("Unexpected", unexpected[index]);
  }
  if (!check.unsaid.empty()) {
    remarks.emplace_back("Never said", join(check.unsaid, ", "));
  }
  if (!check.has_known_ending && !check.steps.empty() &&
      (model.settings.effects.empty() || model.settings.requires_ending)) {
    remarks.emplace_back("New ending", check.steps.back().name);
  }
  for (auto& remark : remarks) {
    remark.second = in_brief(remark.second, longest_name);
  }
  return remarks;
}

std::string render_checks(const trace::Model& model, const std::vector<trace::Check>& checks,
                          const Style& style) {
  std::string text;
  for (const trace::Check& check : checks) {
    text += fmt::format("{}  {}\n", check.passed ? style.green("PASS") : style.red("FAIL"),
                        on_one_line(check.file));
    for (const auto& [label, remark] : remarks_on(check, model)) {
      text += labelled_row("  " + label, on_one_line(remark));
    }
  }
  return text + fmt::format("\n{} of {} passed.\n",
                            std::ranges::count(checks, true, &trace::Check::passed),
                            count_of(checks.size(), "run"));
}

OrderedJson json_of_checks(const trace::Model& model, const std::vector<trace::Check>& checks) {
  OrderedJson traces = OrderedJson::array();
  for (const trace::Check& check : checks) {
    traces.push_back(
        {{"file", check.file},
         {"passed", check.passed},
         {"missing", model.names_of(check.missing)},
         {"unexpected", unexpected_in(check)},
         {"unsaid", check.unsaid},
         {"last_reached",
          check.reached == start ? OrderedJson() : OrderedJson(model.name_of(check.reached))},
         {"matched", check.share_matched()},
         {"known_ending", check.has_known_ending},
         {"steps", check.steps.size()}});
  }
  return {{"schema", json_schema_version}, {"traces", traces}};
}

std::string render_trace_strength(const std::vector<trace::Change>& changes, const Style& style) {
  constexpr std::size_t most_listed = 10;
  std::string text;
  Table table{{"Change", "Tried", "Noticed", "Share"}};
  for (const std::string kind : kinds) {
    Words unnoticed;
    for (const trace::Change& change : changes) {
      if (change.kind == kind && change.noticed < change.tried) {
        unnoticed.push_back(join(change.states, "  with  "));
      }
    }
    text += render_names("  " + kind, unnoticed, most_listed);
    const auto [tried, noticed] = total_of(changes, kind);
    table.push_back(
        {kind, with_commas(tried), with_commas(noticed), format_percent({noticed, tried})});
  }
  return (text.empty() ? "" : "The model would not notice:\n" + text + "\n") +
         render_table(table, style);
}

OrderedJson json_of_trace_strength(const std::vector<trace::Change>& changes) {
  OrderedJson json{{"schema", json_schema_version}};
  for (const char* kind : kinds) {
    const auto [tried, noticed] = total_of(changes, kind);
    json[kind] = {{"tried", tried}, {"noticed", noticed}};
  }
  OrderedJson& list = json["changes"] = OrderedJson::array();
  for (const trace::Change& change : changes) {
    list.push_back({{"kind", change.kind},
                    {"states", change.states},
                    {"tried", change.tried},
                    {"noticed", change.noticed}});
  }
  return json;
}

} // namespace assay
