#include "reports/trace/drawing.h"

#include "reports/trace/traces.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

using namespace trace;

std::size_t node_of(StateId state) {
  if (state == start || state == success) {
    return state == start ? 0 : 1;
  }
  return state + 2;
}

void add_run(TraceDrawing& drawing, const trace::Check& run) {
  std::map<std::string, std::size_t> new_nodes;
  std::size_t last = node_of(start);
  const auto visit = [&](std::size_t node) {
    drawing.nodes[node].is_visited = true;
    if (node != last) {
      drawing.edges[{std::exchange(last, node), node}].is_taken = true;
    }
  };
  visit(last);
  for (std::size_t place = 0; place < run.steps.size(); ++place) {
    const Sighting& step = run.steps[place];
    if (step.state == unknown && new_nodes.emplace(step.name, drawing.nodes.size()).second) {
      drawing.nodes.push_back({step.name, "new"});
    }
    visit(step.state == unknown ? new_nodes[step.name] : node_of(step.state));
    if (std::ranges::binary_search(run.unexpected, place)) {
      drawing.nodes[last].kind = "unexpected";
    }
  }
  if (run.passed) {
    visit(node_of(success));
  }
  for (const StateId state : run.missing) {
    drawing.nodes[node_of(state)].kind = "missing";
  }
}

/// Graphviz reads backslashes and entities in a label.
std::string dot_label(const std::string& text) {
  constexpr std::size_t longest = 80;
  const std::string plain = valid_utf8(printable(in_brief(text, longest)));
  return '"' +
         replace_all(replace_all(replace_all(plain, "\\", "\\\\"), "\"", "\\\""), "&", "&amp;") +
         '"';
}

std::string dot_of(const TraceDrawing& drawing, std::size_t number, const std::string& title) {
  const std::map<std::string, std::string> looks{
      {"end", "shape=oval"},
      {"essential", "penwidth=2.5"},
      {"optional", "color=gray50"},
      {"new", "color=gray50 shape=note"},
      {"missing", "penwidth=2.5 color=red3 xlabel=missing"},
      {"unexpected", "penwidth=2.5 color=red3 xlabel=unexpected"}};
  std::string text =
      fmt::format("  subgraph cluster_{} {{\n    label={}\n", number, dot_label(title));
  for (std::size_t index = 0; index < drawing.nodes.size(); ++index) {
    const TraceDrawing::Node& node = drawing.nodes[index];
    text += fmt::format("    n{}_{} [label={} {}{}]\n", number, index, dot_label(node.name),
                        looks.at(node.kind), node.is_visited ? " fillcolor=lightblue" : "");
  }
  for (const auto& [ends, edge] : drawing.edges) {
    text += fmt::format("    n{0}_{1} -> n{0}_{2} [{3}{4}]\n", number, ends.first, ends.second,
                        edge.is_taken ? "color=blue3 penwidth=2" : "color=gray50",
                        edge.is_known ? "" : " style=dashed");
  }
  return text + "  }\n";
}

} // namespace

TraceDrawing::TraceDrawing(const trace::Model& model, const trace::Check* run)
    : nodes{{"start", "end"}, {"success", "end"}} {
  for (const State& state : model.states) {
    nodes.push_back({state.name, "essential"});
  }
  for (const StateId state : model.optional()) {
    nodes[node_of(state)].kind = "optional";
  }
  for (const auto& [ends, runs] : model.edges) {
    edges[{node_of(ends.first), node_of(ends.second)}].is_known = true;
  }
  if (run != nullptr) {
    add_run(*this, *run);
  }
}

std::string render_trace_dot(const trace::Model& model, const std::vector<trace::Check>& checks) {
  std::string text = "digraph trace {\n  node [shape=box style=filled fillcolor=white]\n";
  text += checks.empty() ? dot_of({model, nullptr}, 0, "model") : "";
  for (std::size_t index = 0; index < checks.size(); ++index) {
    const trace::Check& run = checks[index];
    text += dot_of({model, &run}, index, (run.passed ? "PASS " : "FAIL ") + run.file);
  }
  return text + "}\n";
}

} // namespace assay
