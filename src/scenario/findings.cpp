#include "scenario/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace assay::scenario {
namespace {

/// Whether the trait is about the order or the repetition of values, and its description.
using Trait = std::pair<bool, std::string>;
using Tally = std::map<Trait, std::size_t>;

void add_traits_of_list(const Column& column, const std::vector<std::string>& values,
                        std::set<Trait>& traits) {
  std::vector<std::string> seen;
  for (const std::string& value : values) {
    if (!traits.emplace(false, fmt::format("{} has {}", column.name, value)).second) {
      traits.emplace(true, fmt::format("{} has {} more than once", column.name, value));
      continue;
    }
    for (const std::string& earlier : seen) {
      traits.emplace(true, fmt::format("{} has {} before {}", column.name, earlier, value));
    }
    if (column.is_ordered) {
      seen.push_back(value);
    }
  }
}

void tally(const Case& one, const std::vector<Column>& columns, Tally& counts) {
  std::set<Trait> traits;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (one.cells[column].empty()) {
      traits.emplace(!columns[column].is_list, "no " + columns[column].name);
    } else if (columns[column].is_list) {
      add_traits_of_list(columns[column], one.cells[column], traits);
    } else {
      traits.emplace(false, fmt::format("{}={}", columns[column].name, one.cells[column][0]));
    }
  }
  for (const Trait& trait : traits) {
    ++counts[trait];
  }
}

std::vector<Lead> leads_of(const Group& group, const std::vector<Column>& columns,
                           const Tally& passing, std::size_t passes) {
  constexpr std::size_t most_leads = 4;
  constexpr double least_difference = 0.2;
  Tally failing;
  for (const CaseRun* run : group.runs) {
    tally(run->one, columns, failing);
  }
  const auto difference = [&](const Lead& lead) {
    return (static_cast<double>(lead.failing) / static_cast<double>(group.runs.size())) -
           (static_cast<double>(lead.passing) / static_cast<double>(passes));
  };
  std::vector<Lead> leads;
  for (const auto& [trait, count] : failing) {
    const auto known = passing.find(trait);
    const Lead lead{trait.second, count, known != passing.end() ? known->second : 0};
    if (passes > 0 && 2 * count > group.runs.size() && difference(lead) >= least_difference) {
      leads.push_back(lead);
    }
  }
  // What every failure has comes first: one of these may be necessary for it.
  std::ranges::stable_sort(leads, std::greater(), [&](const Lead& lead) {
    return std::pair(lead.failing == group.runs.size(), difference(lead));
  });
  leads.resize(std::min(leads.size(), most_leads));
  return leads;
}

std::size_t size_of(const CaseRun& run) {
  std::size_t size = 0;
  for (const std::vector<std::string>& cell : run.one.cells) {
    size += cell.size();
  }
  return size;
}

/// Why the case failed: each cause, with its message or the adapter's output.
std::map<std::string, std::string> causes_of(const CaseRun& run) {
  std::map<std::string, std::string> causes;
  for (const Attempt& attempt : run.attempts) {
    for (const Check& check : attempt.checks) {
      if (!check.passed && attempt.verdict == Verdict::domain_fail) {
        causes.try_emplace(check.name, check.message.empty() ? attempt.output : check.message);
      }
    }
  }
  if (causes.empty() && run.verdict() != Verdict::pass) {
    causes[run.telling().reason] = run.telling().output;
  }
  return causes;
}

std::vector<Group> groups_of(const Record& record) {
  std::map<std::pair<Verdict, std::string>, Group> by_cause;
  for (const CaseRun& run : record.runs) {
    for (const auto& [cause, message] : causes_of(run)) {
      Group& group =
          by_cause.try_emplace({run.verdict(), cause}, Group{run.verdict(), cause}).first->second;
      group.runs.push_back(&run);
      if (group.smallest == nullptr || size_of(run) < size_of(*group.smallest)) {
        group.smallest = &run;
        group.message = message;
      }
    }
  }
  Tally passing;
  for (const CaseRun& run : record.runs) {
    if (!by_cause.empty() && run.verdict() == Verdict::pass) {
      tally(run.one, record.settings.columns, passing);
    }
  }
  const std::size_t passes = record.count(Verdict::pass);
  std::vector<Group> groups;
  for (auto& [key, group] : by_cause) {
    group.leads = leads_of(group, record.settings.columns, passing, passes);
    groups.push_back(std::move(group));
  }
  std::ranges::stable_sort(groups, {}, [](const Group& group) {
    return std::pair(group.verdict, SIZE_MAX - group.runs.size());
  });
  return groups;
}

std::vector<Point> points_of(const Record& record) {
  const std::vector<Goal>& goals = record.settings.goals;
  std::vector<std::pair<std::vector<double>, Point>> by_cost;
  for (const CaseRun& run : record.runs) {
    const std::map<std::string, double> metrics = run.metrics();
    std::vector<double> costs;
    Point point{&run};
    for (const Goal& goal : goals) {
      if (const auto found = metrics.find(goal.metric); found != metrics.end()) {
        point.values.push_back(found->second);
        costs.push_back(goal.maximises ? -found->second : found->second);
      }
    }
    if (!goals.empty() && costs.size() == goals.size() && run.verdict() == Verdict::pass) {
      by_cost.emplace_back(std::move(costs), std::move(point));
    }
  }
  // In this order, a point can be beaten only by an earlier one.
  std::ranges::stable_sort(by_cost, {}, [](const auto& pair) -> auto& { return pair.first; });
  std::set<std::vector<double>> front;
  std::vector<Point> points;
  for (auto& entry : by_cost) {
    const std::vector<double>& costs = entry.first;
    entry.second.is_on_front = std::ranges::none_of(front, [&](const std::vector<double>& other) {
      return other != costs && std::ranges::equal(other, costs, std::less_equal());
    });
    if (entry.second.is_on_front) {
      front.insert(costs);
    }
    points.push_back(std::move(entry.second));
  }
  return points;
}

} // namespace

Findings::Findings(const Record& whole)
    : record(whole), groups(groups_of(whole)), points(points_of(whole)) {
  for (const CaseRun& run : record.runs) {
    if (run.is_unstable()) {
      unstable.push_back(&run);
    }
  }
}

} // namespace assay::scenario
