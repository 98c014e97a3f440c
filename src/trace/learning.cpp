#include "trace/learning.h"

#include "support/hash.h"
#include "support/mapped.h"
#include "support/text.h"
#include "trace/dominators.h"

#include <algorithm>

namespace assay::trace {
namespace {

/// The runs' prefix tree with its equal nodes merged, which is built here as the runs are read. Two
/// visits to a state are equal if they have passed the same `milestones`.
Path merged_dominators(const std::vector<Path>& runs, const std::set<StateId>& milestones) {
  constexpr std::size_t entry = 0;
  constexpr std::size_t exit = 1;
  Graph graph(2);
  Path states{start, success};
  std::map<std::pair<StateId, std::uint64_t>, std::size_t> nodes;
  for (const Path& run : runs) {
    std::set<StateId> passed;
    std::uint64_t progress = 0; // A hash of that set.
    std::size_t last = entry;
    for (const StateId state : run) {
      if (milestones.contains(state) && passed.insert(state).second) {
        progress += short_hash_of(std::to_string(state));
      }
      const auto [node, is_new] = nodes.try_emplace({state, progress}, graph.size());
      if (is_new) {
        graph.emplace_back();
        states.push_back(state);
      }
      graph[std::exchange(last, node->second)].push_back(node->second);
    }
    graph[last].push_back(exit);
  }
  Path dominators = dominators_of(graph, entry, exit);
  std::ranges::transform(dominators, dominators.begin(),
                         [&](std::size_t node) { return states[node]; });
  return dominators;
}

template <typename Item>
std::set<Item> common_to(const std::vector<std::set<Item>>& sets) {
  std::set<Item> common = sets.at(0);
  for (const std::set<Item>& one : sets) {
    std::erase_if(common, [&](const Item& item) { return !one.contains(item); });
  }
  return common;
}

bool is_subsequence(const Path& part, const Path& whole) {
  std::size_t found = 0;
  for (const StateId state : whole) {
    found += found < part.size() && part[found] == state ? 1 : 0;
  }
  return found == part.size();
}

std::set<std::string> constants_of(const Settings& settings, const std::vector<Trace>& traces) {
  const Normaliser normaliser(settings);
  std::vector<std::set<std::string>> parts;
  for (const Trace& trace : traces) {
    parts.emplace_back();
    for (const Step& step : trace.steps) {
      parts.back().merge(normaliser.volatile_parts_of(step));
    }
  }
  return traces.size() > 1 ? common_to(parts) : std::set<std::string>();
}

/// Where no run changes the world, what the agent answers is all that comes of it. Beside effects,
/// runs share too many numbers that they could as well leave out.
Numbers numbers_required(const Model& model, const std::vector<Trace>& traces) {
  if (model.settings.effects.empty() || traces.size() < 2 ||
      std::ranges::any_of(model.states, &State::is_effect)) {
    return {};
  }
  return common_to(mapped(traces, numbers_worked_out));
}

/// A text of several lines, such as a page, is named by the lines that not every such text has.
void name_states(std::vector<State>& states) {
  constexpr std::size_t longest = 100;
  std::vector<std::set<std::string_view>> pages;
  for (const State& state : states) {
    if (const std::vector<std::string_view> lines = split_lines(state.text); lines.size() > 1) {
      pages.emplace_back(lines.begin(), lines.end());
    }
  }
  const auto frame = pages.size() > 1 ? common_to(pages) : std::set<std::string_view>();
  std::set<std::string> taken;
  for (State& state : states) {
    if (contains(state.text, "\n") && !state.is_effect) {
      std::vector<std::string> own;
      for (const std::string_view line : split_lines(state.text)) {
        own.insert(own.end(), frame.contains(line) ? 0 : 1, std::string(line));
      }
      state.name =
          in_brief(own.empty() ? replace_all(state.text, "\n", " | ") : join(own, " | "), longest);
    }
    const std::string stem = valid_utf8(state.name);
    state.name = stem;
    for (std::size_t number = 2; !taken.insert(state.name).second; ++number) {
      state.name = fmt::format("{} #{}", stem, number);
    }
  }
}

void count_effects(Model& model, const std::vector<Path>& runs) {
  for (const Path& run : runs) {
    std::vector<std::size_t> counts(model.states.size());
    std::ranges::for_each(run, [&](StateId state) { ++counts[state]; });
    for (StateId id = 0; id < counts.size(); ++id) {
      if (State& state = model.states[id]; state.is_effect) {
        state.fewest = &run == runs.data() ? counts[id] : std::min(state.fewest, counts[id]);
        state.most = std::max(state.most, counts[id]);
      }
    }
  }
}

void add_edges(Model& model, Path run) {
  run.push_back(success);
  std::set<std::pair<StateId, StateId>> edges;
  StateId last = start;
  for (const StateId state : run) {
    edges.emplace(std::exchange(last, state), state);
  }
  for (const auto& edge : edges) {
    if (edge.first != edge.second) {
      ++model.edges[edge];
    }
  }
}

std::vector<Convergence> convergences_of(const Path& essential, const std::vector<Path>& runs) {
  std::vector<Convergence> stretches(essential.size() + 1);
  for (std::size_t index = 0; index < essential.size(); ++index) {
    stretches[index].to = stretches[index + 1].from = essential[index];
  }
  for (Path run : runs) {
    run.push_back(success);
    auto stretch = stretches.begin();
    Path between;
    for (const StateId state : run) {
      if (state == stretch->to) {
        (stretch++)->paths.insert(std::exchange(between, {}));
      } else if (state != (between.empty() ? stretch->from : between.back())) {
        between.push_back(state);
      }
    }
  }
  std::erase_if(stretches, [](const Convergence& one) { return one.paths.size() < 2; });
  return stretches;
}

void warn_of(const Model& model, std::size_t unsure, std::vector<std::string>& warnings) {
  if (model.requires_nothing()) {
    warnings.emplace_back(
        model.settings.effects.empty()
            ? "the model has no essential state, so any run passes it. If the runs differ only in "
              "ids or counters, see --mask and --ignore."
            : "the model has no essential state, so only an unexpected effect can fail a run.");
  }
  if (model.runs.size() == 1) {
    warnings.emplace_back("one run cannot show what is optional. Learn from 2 to 10.");
  }
  if (unsure > 0) {
    warnings.push_back(
        fmt::format("{} of states may be the same, and were not merged. See --judge.",
                    count_of(unsure, "pair")));
  }
  const std::vector<std::string> names =
      mapped(model.states, [](const State& one) { return one.text.substr(0, one.text.find(' ')); });
  for (const std::string& glob : model.settings.effects) {
    // It is usual for a run to make only some of the effects.
    if (glob.find_first_of("*?") != std::string::npos || std::ranges::count(names, glob) > 0) {
      continue;
    }
    if (const std::string hint = suggestion(glob, names); !hint.empty()) {
      warnings.push_back(fmt::format("no step is named '{}'.{}", glob, hint));
    }
  }
}

} // namespace

Path essential_states(const std::vector<Path>& runs) {
  // Merged outright, "list, item, list, exit" would let a run skip the item, though none did.
  std::vector<std::set<StateId>> visited;
  visited.reserve(runs.size());
  for (const Path& run : runs) {
    visited.emplace_back(run.begin(), run.end());
  }
  const Path plain = merged_dominators(runs, {});
  const Path finer = merged_dominators(runs, common_to(visited));
  return is_subsequence(plain, finer) ? finer : plain;
}

Model learn(Model model, const std::vector<Trace>& traces, const Judge& judge,
            std::vector<std::string>& warnings) {
  model.settings.constants = constants_of(model.settings, traces);
  const Variation variation = variation_among(traces);
  Classifier classifier(model, judge);
  std::vector<Path> whole_runs;
  std::vector<Path> runs; // Only the effects, if the settings name any.
  for (const Trace& trace : traces) {
    model.runs.push_back(trace.file);
    Path& whole = whole_runs.emplace_back();
    Path& run = runs.emplace_back();
    for (const Sighting& step : classifier.sightings_of(trace, &variation).steps) {
      whole.push_back(step.state);
      run.insert(run.end(), step.is_effect || model.settings.effects.empty() ? 1 : 0, step.state);
    }
    add_edges(model, whole);
    if (!whole.empty()) {
      model.endings.insert(whole.back());
    } else if (model.settings.requires_ending) {
      throw bad_input("{} has no steps, and so no ending to require.", trace.file);
    }
  }
  name_states(model.states);
  count_effects(model, runs);
  model.essential = essential_states(runs);
  model.numbers = numbers_required(model, traces);
  model.convergences = convergences_of(model.essential, whole_runs);
  warn_of(model, classifier.unsure_count(), warnings);
  return model;
}

} // namespace assay::trace
