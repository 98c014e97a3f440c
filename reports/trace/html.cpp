// States stand one below the other, so that long names fit, and the edges arc beside them: forward
// on the left, and back on the right.
#include "reports/markup.h"
#include "reports/trace/drawing.h"
#include "reports/trace/traces.h"
#include "support/base64.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace assay {
namespace {

// Across, places are in percent, so that the graph fits any window while its text keeps its size.
constexpr double left = 14, width = 72;
constexpr double height = 36, pitch = 56;

/// Reverse postorder, in which only the edges of loops lead back. Success comes last.
std::vector<std::size_t> rows_of(const TraceDrawing& drawing) {
  const std::size_t count = drawing.nodes.size();
  std::vector<std::vector<std::size_t>> successors(count);
  for (const auto& [ends, edge] : drawing.edges) {
    successors[ends.first].push_back(ends.second);
  }
  constexpr std::size_t unseen = SIZE_MAX;
  std::vector<std::size_t> rows(count, unseen);
  std::size_t next = count;
  rows[1] = --next;
  rows[0] = 0;
  for (std::vector<std::size_t> open{0}; !open.empty();) {
    std::vector<std::size_t>& rest = successors[open.back()];
    if (rest.empty()) {
      rows[open.back()] = --next;
      open.pop_back();
      continue;
    }
    if (rows[rest.back()] == unseen) {
      rows[rest.back()] = 0;
      open.push_back(rest.back());
    }
    rest.pop_back();
  }
  std::ranges::for_each(rows, [&](std::size_t& row) { row = row == unseen ? --next : row; });
  return rows;
}

std::string across(double percent) {
  return fmt::format("{}%", percent);
}

struct Arrow {
  std::string course;
  Markup head; ///< Apart from the course, which is stretched to the window's width.
};

Arrow arrow_between(std::size_t from, std::size_t to) {
  const auto head = [](double x, double y, const char* corners) {
    return Markup("svg", {{"x", across(x)}, {"y", pixels(y)}},
                  Markup("polygon", {{"points", corners}}));
  };
  const double y1 = static_cast<double>(from) * pitch;
  const double y2 = static_cast<double>(to) * pitch;
  if (to == from + 1) {
    return {fmt::format("M50 {}V{}", y1 + height, y2 - 4), head(50, y2, "0,0 -5,-8 5,-8")};
  }
  const bool is_forward = to > from;
  const double x = is_forward ? left : left + width;
  const double bulge = 17 * (1 - std::pow(0.75, std::abs(y2 - y1) / pitch));
  const double shift = is_forward ? 6 : -6;
  const double end = y2 + (height / 2) - shift;
  return {fmt::format("M{0} {1}C{2:.1f} {1} {2:.1f} {3} {0} {3}", x, y1 + (height / 2) + shift,
                      is_forward ? x - bulge : x + bulge, end),
          head(x, end, is_forward ? "0,0 -8,-5 -8,5" : "0,0 8,-5 8,5")};
}

Markup markup_of(const TraceDrawing::Node& node, std::size_t row) {
  constexpr std::size_t longest = 160;
  const Markup box(
      "div",
      {{"class", "state " + node.kind + (node.is_visited ? " visited" : "")}, {"title", node.name}},
      Markup("span", {{"class", "name"}}, in_brief(node.name, longest)) +
          Markup("span", {{"class", "muted"}}, node.kind == "end" ? "" : node.kind));
  return {"foreignObject",
          {{"x", across(left)},
           {"y", pixels(static_cast<double>(row) * pitch)},
           {"width", across(width)},
           {"height", pixels(height)}},
          box};
}

Markup markup_of(const TraceDrawing& drawing) {
  constexpr std::size_t most_nodes = 2000;
  if (drawing.nodes.size() > most_nodes) {
    return {"p", {}, "This graph has too many states to be drawn here. --dot has all."};
  }
  const std::vector<std::size_t> rows = rows_of(drawing);
  Markup courses;
  Markup content;
  for (const auto& [ends, edge] : drawing.edges) {
    const Arrow arrow = arrow_between(rows[ends.first], rows[ends.second]);
    courses += Markup("path", {{"d", arrow.course},
                               {"class", std::string(edge.is_taken ? "taken" : "") +
                                             (edge.is_known ? "" : " new")}});
    content += arrow.head;
  }
  for (std::size_t node = 0; node < rows.size(); ++node) {
    content += markup_of(drawing.nodes[node], rows[node]);
  }
  const std::string bottom = pixels((static_cast<double>(rows.size() - 1) * pitch) + height);
  return {
      "svg",
      {{"class", "graph"}, {"height", bottom}},
      Markup("svg", {{"viewBox", "0 0 100 " + bottom}, {"preserveAspectRatio", "none"}}, courses) +
          content};
}

Markup section_of(const trace::Check& run, const trace::Model& model) {
  Markup content("p", {{"class", run.passed ? "verdict good" : "verdict bad"}},
                 run.passed ? "Passed" : "Failed: it " + reason_of(run, model));
  for (const auto& [label, remark] : remarks_on(run, model)) {
    content += Markup("p", {}, Markup("span", {{"class", "muted"}}, label + ": ") + Markup(remark));
  }
  return section(run.file, content + markup_of(TraceDrawing(model, &run)));
}

/// Shows the picture or the full text of each essential state whose name does not tell all.
Markup section_of_states(const trace::Model& model) {
  Markup content;
  for (const trace::StateId id : model.essential) {
    const trace::State& state = model.states[id];
    if (!state.picture.empty()) {
      const std::string address = fmt::format(
          "data:{};base64,{}", trace::media_type_of(state.picture), to_base64(state.picture));
      content +=
          Markup("p", {}, state.name) + Markup("img", {{"src", address}, {"alt", state.name}});
    } else if (state.text != state.name) {
      content += Markup("p", {}, state.name) + Markup("pre", {}, state.text);
    }
  }
  return content.html().empty() ? content : section("The essential states in full", content);
}

} // namespace

std::string render_trace_html(const trace::Model& model, const std::vector<trace::Check>& checks) {
  Markup body("p", {{"class", "muted"}},
              fmt::format("Learnt from {}.{}", count_of(model.runs.size(), "run"),
                          checks.empty() ? ""
                                         : " A run's way is in blue, and dashed where no passing "
                                           "run has gone."));
  body += checks.empty() ? section("States", markup_of(TraceDrawing(model, nullptr))) : Markup();
  for (const bool passed : {false, true}) {
    for (const trace::Check& run : checks) {
      body += run.passed == passed ? section_of(run, model) : Markup();
    }
  }
  const std::string title =
      checks.empty()
          ? "Trace model"
          : fmt::format("{} of {} passed", std::ranges::count(checks, true, &trace::Check::passed),
                        count_of(checks.size(), "run"));
  return static_page(title, body + section_of_states(model));
}

} // namespace assay
