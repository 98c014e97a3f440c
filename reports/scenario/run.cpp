#include "reports/scenario/run.h"

#include "support/mapped.h"
#include "support/text.h"
#include "support/version.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace assay {
namespace {

using namespace scenario;
using Words = std::vector<std::string>;

constexpr std::size_t most_listed = 20;

std::string and_more(std::size_t count, std::string_view noun) {
  return count > most_listed
             ? fmt::format("  and {}; --json has them all\n", count_of(count - most_listed, noun))
             : "";
}

std::string render_group(const Group& group, const Record& record, const Style& style) {
  constexpr std::size_t most_lines = 8;
  const Case& one = group.smallest->one;
  const std::string heading = on_one_line(heading_of(group));
  std::string text =
      (group.verdict == scenario::Verdict::domain_fail ? style.red(heading)
                                                       : style.yellow(heading)) +
      "\n" + labelled_row("  Smallest seen", on_one_line(describe(one, record.settings.columns)));
  text += trim(group.message).empty() ? "" : style.dim(quote_tail(group.message, most_lines));
  const Table leads = table_of_leads(group, record);
  for (std::size_t row = 1; row < leads.size(); ++row) {
    text += labelled_row(row == 1 ? "  Leads" : "",
                         fmt::format("{}: in {} of these, and {} that passed",
                                     on_one_line(leads[row][0]), leads[row][1], leads[row][2]));
  }
  return text + labelled_row("  Replay", on_one_line(replay_command(one, record.settings))) + "\n";
}

std::string render_unstable(const Findings& findings, const Style& style) {
  std::string text = style.yellow("Unstable: " + count_of(findings.unstable.size(), "case")) + "\n";
  for (std::size_t index = 0; index < std::min(findings.unstable.size(), most_listed); ++index) {
    const CaseRun& run = *findings.unstable[index];
    text += fmt::format("  {}  {}: {}\n", run.one.id,
                        on_one_line(describe(run.one, findings.record.settings.columns)),
                        verdicts_of(run));
  }
  return text + and_more(findings.unstable.size(), "more case") + "\n";
}

std::string render_front(const Findings& findings, const Style& style) {
  if (findings.points.empty()) {
    return "There is no Pareto front: no case passed and reported every metric with a goal.\n\n";
  }
  Table table = table_of_front(findings);
  const std::size_t count = table.size() - 1;
  table.resize(std::min(count, most_listed) + 1);
  return fmt::format("Pareto front: {} of {} that passed\n{}{}\n", with_commas(count),
                     count_of(findings.points.size(), "case"), render_list(table, style),
                     and_more(count, "more case"));
}

OrderedJson json_of(const CaseRun& run, const std::vector<Column>& columns) {
  const Attempt& attempt = run.telling();
  OrderedJson checks = OrderedJson::array();
  for (const Check& check : attempt.checks) {
    checks.push_back({{"name", check.name}, {"passed", check.passed}, {"message", check.message}});
  }
  const Words verdicts =
      mapped(run.attempts, [&](const Attempt& each) { return name_of(each.verdict); });
  return {{"number", run.one.number},
          {"id", run.one.id},
          {"slots", json_of_cells(run.one, columns)},
          {"negative", json_of_negative(run.one, columns)},
          {"verdict", name_of(attempt.verdict)},
          {"reason", attempt.reason},
          {"attempts", verdicts},
          {"unstable", run.is_unstable()},
          {"checks", checks},
          {"metrics", run.metrics()},
          {"output", attempt.output}};
}

OrderedJson json_of(const Group& group) {
  OrderedJson leads = OrderedJson::array();
  for (const Lead& lead : group.leads) {
    leads.push_back({{"text", lead.text}, {"failing", lead.failing}, {"passing", lead.passing}});
  }
  const Words ids = mapped(group.runs, [&](const CaseRun* run) { return run->one.id; });
  return {{"verdict", name_of(group.verdict)},  {"cause", group.cause},     {"cases", ids},
          {"smallest", group.smallest->one.id}, {"message", group.message}, {"leads", leads}};
}

} // namespace

std::string conclusion_of(const Record& record) {
  const std::size_t failed = record.count(scenario::Verdict::domain_fail);
  const std::size_t unjudged =
      record.settings.planned - failed - record.count(scenario::Verdict::pass);
  if (failed == 0 && unjudged == 0) {
    return "no violation seen at this strength in this model";
  }
  const std::string rest =
      fmt::format("{} said nothing of the product", count_of(unjudged, "case"));
  return failed == 0 ? "no conclusion: " + rest
                     : fmt::format("a violation in {}{}", count_of(failed, "case"),
                                   unjudged > 0 ? "; " + rest : "");
}

std::string tally_of(const Record& record) {
  Words parts;
  for (std::size_t index = 0; index < verdict_names().size(); ++index) {
    if (const std::size_t count = record.count(static_cast<scenario::Verdict>(index)); count > 0) {
      parts.push_back(with_commas(count) + " " + verdict_names()[index]);
    }
  }
  const RunSettings& settings = record.settings;
  if (record.runs.size() < settings.planned) {
    parts.push_back(with_commas(settings.planned - record.runs.size()) + " not run yet");
  }
  return fmt::format("{} at {}{}: {}", with_commas(settings.planned), settings.reach,
                     settings.repeat > 1 ? fmt::format(", {} times each", settings.repeat) : "",
                     join(parts, ", "));
}

std::string heading_of(const Group& group) {
  return fmt::format("{} in {}: {}", name_of(group.verdict), count_of(group.runs.size(), "case"),
                     group.cause);
}

std::string replay_command(const Case& one, const RunSettings& settings) {
  return fmt::format(
      "assay scenario replay {} {}{}", shell_quote(settings.model), one.id,
      settings.checkpoint.empty() ? "" : " --checkpoint " + shell_quote(settings.checkpoint));
}

std::string verdicts_of(const CaseRun& run) {
  std::map<scenario::Verdict, std::size_t> counts;
  for (const Attempt& attempt : run.attempts) {
    ++counts[attempt.verdict];
  }
  Words parts;
  for (const auto& [verdict, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  return join(parts, ", ");
}

Table table_of_leads(const Group& group, const Record& record) {
  const std::size_t passes = record.count(scenario::Verdict::pass);
  Table table{{"Lead, not a cause", "In these cases", "In those that passed"}};
  for (const Lead& lead : group.leads) {
    table.push_back({lead.text, fmt::format("{}/{}", lead.failing, group.runs.size()),
                     fmt::format("{}/{}", lead.passing, passes)});
  }
  return table;
}

Table table_of_front(const Findings& findings) {
  const RunSettings& settings = findings.record.settings;
  Table table{{"Case"}};
  for (const Goal& goal : settings.goals) {
    table[0].push_back(goal.metric + (goal.maximises ? " (max)" : " (min)"));
  }
  table[0].emplace_back("Values");
  for (const Point& point : findings.points) {
    if (point.is_on_front) {
      Words& row = table.emplace_back(Words{point.run->one.id});
      for (const double value : point.values) {
        row.push_back(fmt::format("{:.8g}", value));
      }
      row.push_back(describe(point.run->one, settings.columns));
    }
  }
  return table;
}

Table table_of_cases(const std::vector<const CaseRun*>& runs, const RunSettings& settings) {
  std::set<std::string> names;
  for (const CaseRun* run : runs) {
    for (const auto& [name, value] : run->metrics()) {
      names.insert(name);
    }
  }
  Table table{{"number", "id", "verdict"}};
  std::ranges::transform(settings.columns, std::back_inserter(table[0]), &Column::name);
  table[0].insert(table[0].end(), names.begin(), names.end());
  table[0].insert(table[0].end(), {"unstable", "reason"});
  for (const CaseRun* run : runs) {
    const Case& one = run->one;
    Words& row =
        table.emplace_back(Words{std::to_string(one.number), one.id, name_of(run->verdict())});
    for (std::size_t column = 0; column < one.cells.size(); ++column) {
      row.push_back((one.negative == column ? "~" : "") + text_of(one, settings.columns, column));
    }
    const std::map<std::string, double> metrics = run->metrics();
    for (const std::string& name : names) {
      row.push_back(metrics.contains(name) ? fmt::format("{}", metrics.at(name)) : "");
    }
    row.insert(row.end(), {run->is_unstable() ? "yes" : "", run->telling().reason});
  }
  return table;
}

std::string render_scenario_run(const Findings& findings, const Style& style) {
  const Record& record = findings.record;
  std::string text;
  for (std::size_t index = 0; index < std::min(findings.groups.size(), most_listed); ++index) {
    text += render_group(findings.groups[index], record, style);
  }
  text += and_more(findings.groups.size(), "more group");
  text += findings.unstable.empty() ? "" : render_unstable(findings, style);
  text += record.settings.goals.empty() ? "" : render_front(findings, style);
  return text + labelled_row("Cases", on_one_line(tally_of(record))) +
         labelled_row("Result", conclusion_of(record));
}

OrderedJson json_of_scenario_run(const Findings& findings) {
  const Record& record = findings.record;
  OrderedJson verdicts;
  for (std::size_t index = 0; index < verdict_names().size(); ++index) {
    verdicts[verdict_names()[index]] = record.count(static_cast<scenario::Verdict>(index));
  }
  const OrderedJson groups =
      mapped(findings.groups, [](const Group& group) { return json_of(group); });
  const OrderedJson cases = mapped(
      record.runs, [&](const CaseRun& run) { return json_of(run, record.settings.columns); });
  Words front;
  for (const Point& point : findings.points) {
    if (point.is_on_front) {
      front.push_back(point.run->one.id);
    }
  }
  return {{"schema", json_schema_version},
          {"title", record.settings.title},
          {"reach", record.settings.reach},
          {"selected", record.settings.planned},
          {"conclusion", conclusion_of(record)},
          {"verdicts", verdicts},
          {"unstable", findings.unstable.size()},
          {"groups", groups},
          {"pareto", front},
          {"cases", cases}};
}

} // namespace assay
