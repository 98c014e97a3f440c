#include "reports/markup.h"
#include "reports/scenario/run.h"
#include "support/mapped.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace assay {
namespace {

using namespace scenario;

/// A browser slows down past this.
constexpr std::size_t most_rows = 5000;

/// Maps values to percent of the plot's side, with ticks at round numbers.
class Axis {
public:
  Axis(const std::vector<double>& values, double start, double end) : start_(start), end_(end) {
    const auto [least, most] = std::ranges::minmax(values);
    const double rough = std::max((most / 4) - (least / 4), std::abs(most) / 1e6);
    const double unit = rough > 0 ? std::pow(10, std::floor(std::log10(rough))) : 1;
    step_ = unit * (rough > 5 * unit ? 10 : std::clamp(std::ceil(rough / unit), 1.0, 5.0));
    first_ = std::ceil(least / step_) - 1;
    steps_ = static_cast<int>(std::floor(most / step_) + 1 - first_);
  }

  double place(double value) const {
    return start_ + ((end_ - start_) * ((value / step_) - first_) / steps_);
  }
  std::vector<double> ticks() const {
    std::vector<double> ticks;
    for (int tick = 0; tick <= steps_; ++tick) {
      ticks.push_back((first_ + tick) * step_);
    }
    return ticks;
  }

private:
  double start_, end_;
  double step_ = 1;
  double first_ = 0; ///< In steps.
  int steps_ = 1;
};

/// Places are in percent, so that the plot fits any window while its text keeps its size.
std::string share(double percent) {
  return fmt::format("{:.1f}%", percent);
}

/// The style sheet moves it from that place to beside the axis.
Markup label(double x, double y, const char* kind, const std::string& text) {
  return {"svg", {{"x", share(x)}, {"y", share(y)}}, Markup("text", {{"class", kind}}, text)};
}

Markup grid_of(const Axis& across, const Axis& up) {
  const auto line = [](double x1, double y1, double x2, double y2) {
    return Markup("line",
                  {{"x1", share(x1)}, {"y1", share(y1)}, {"x2", share(x2)}, {"y2", share(y2)}});
  };
  Markup grid;
  for (const double tick : across.ticks()) {
    const double x = across.place(tick);
    grid += line(x, 0, x, 100) + label(x, 100, "x-tick", fmt::format("{:g}", tick));
  }
  for (const double tick : up.ticks()) {
    const double y = up.place(tick);
    grid += line(0, y, 100, y) + label(0, y, "y-tick", fmt::format("{:g}", tick));
  }
  return grid;
}

/// The first goal against the second; or, if it is the only one, against the cases' numbers.
Markup plot_of(const Findings& findings) {
  const RunSettings& settings = findings.record.settings;
  const std::vector<std::string> names = table_of_front(findings)[0];
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Point& point : findings.points) {
    xs.push_back(point.values[0]);
    ys.push_back(point.values.size() > 1 ? point.values[1]
                                         : static_cast<double>(point.run->one.number));
  }
  const Axis across(xs, 0, 100);
  const Axis up(ys, 100, 0);
  Markup others;
  Markup front;
  std::string outline;
  std::set<std::tuple<bool, int, int>> drawn;
  for (std::size_t index = 0; index < xs.size(); ++index) {
    const Point& point = findings.points[index];
    const double x = across.place(xs[index]);
    const double y = up.place(ys[index]);
    if (drawn.emplace(point.is_on_front, x * 2, y).second) {
      (point.is_on_front ? front : others) +=
          Markup("circle",
                 {{"cx", share(x)},
                  {"cy", share(y)},
                  {"r", point.is_on_front ? "5" : "3.5"},
                  {"class", point.is_on_front ? "front" : ""}},
                 Markup("title", {}, describe(point.run->one, settings.columns)));
      outline += point.is_on_front ? pixels(x) + "," + pixels(y) + " " : "";
    }
  }
  const Markup titles = label(50, 100, "x-title", names[1]) +
                        label(0, 50, "y-title", settings.goals.size() > 1 ? names[2] : "case");
  const Markup line("svg", {{"viewBox", "0 0 100 100"}, {"preserveAspectRatio", "none"}},
                    Markup("polyline", {{"points", settings.goals.size() == 2 ? outline : ""}}));
  return {"div",
          {{"class", "plot"},
           {"role", "img"},
           {"aria-label", "The cases that passed, with the Pareto front marked"}},
          Markup("svg", {}, grid_of(across, up) + titles + others + line + front)};
}

Markup section_of(const Group& group, const Record& record) {
  const Case& one = group.smallest->one;
  Markup content("p", {},
                 Markup("Smallest case seen, which need not be minimal: ") +
                     Markup("code", {}, describe(one, record.settings.columns)));
  content += trim(group.message).empty() ? Markup() : Markup("pre", {}, group.message);
  content += group.leads.empty() ? Markup() : markup_of(table_of_leads(group, record));
  content +=
      Markup("p", {{"class", "muted"}}, Markup("code", {}, replay_command(one, record.settings)));
  return section(heading_of(group), content);
}

std::string class_of(scenario::Verdict verdict) {
  if (verdict == scenario::Verdict::pass) {
    return "good";
  }
  return verdict == scenario::Verdict::domain_fail ? "bad" : "unsure";
}

Markup section_of_cases(const Record& record) {
  std::vector<const CaseRun*> runs = mapped(record.runs, [](const CaseRun& run) { return &run; });
  std::ranges::stable_partition(
      runs, [](const CaseRun* run) { return run->verdict() != scenario::Verdict::pass; });
  runs.resize(std::min(runs.size(), most_rows));
  const std::vector<std::string> classes =
      mapped(runs, [](const CaseRun* run) { return class_of(run->verdict()); });
  return section(runs.size() < record.runs.size()
                     ? fmt::format("{} of the cases; CSV and JSON have all", with_commas(most_rows))
                     : "Cases",
                 markup_of(table_of_cases(runs, record.settings), classes));
}

} // namespace

std::string render_scenario_html(const Findings& findings) {
  const Record& record = findings.record;
  std::string mood = record.is_finished ? "good" : "unsure";
  mood = findings.groups.empty() ? mood : class_of(findings.groups[0].verdict);
  Markup body = Markup("p", {{"class", "muted"}}, "Cases: " + tally_of(record)) +
                Markup("p", {{"class", "verdict " + mood}}, "Result: " + conclusion_of(record));
  for (const Group& group : findings.groups) {
    body += section_of(group, record);
  }
  Table unstable{{"Case", "Values", "Verdicts"}};
  for (const CaseRun* run : findings.unstable) {
    unstable.push_back(
        {run->one.id, describe(run->one, record.settings.columns), verdicts_of(*run)});
  }
  body += unstable.size() > 1 ? section("Unstable", markup_of(unstable)) : Markup();
  if (!findings.points.empty()) {
    body += section("Pareto front", plot_of(findings) + markup_of(table_of_front(findings)));
  }
  return static_page(record.settings.title.empty() ? record.settings.model : record.settings.title,
                     body + section_of_cases(record));
}

} // namespace assay
