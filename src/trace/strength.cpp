#include "trace/strength.h"

#include "support/interrupt.h"

#include <algorithm>

namespace assay::trace {
namespace {

using Steps = std::vector<Sighting>;

/// Up to 500 numbers below `count`.
std::vector<std::size_t> spread_over(std::size_t count) {
  const std::size_t taken = std::min<std::size_t>(count, 500);
  std::vector<std::size_t> places(taken);
  for (std::size_t index = 0; index < taken; ++index) {
    places[index] = index * count / taken;
  }
  return places;
}

class Mutator {
public:
  explicit Mutator(const Model& model) : model_(model) {}

  void mutate(Steps steps) {
    // Consecutive steps in one state count as one, unless they are effects.
    const auto rest = std::ranges::unique(steps, [](const Sighting& one, const Sighting& next) {
      return one.name == next.name && !one.is_effect;
    });
    steps.erase(rest.begin(), rest.end());
    Steps bare = steps; // Without names, which are slow to copy.
    std::ranges::for_each(bare, [](Sighting& step) { step.name.clear(); });
    for (const std::size_t place : spread_over(steps.size())) {
      Steps changed = bare;
      changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(place));
      note("drop", {steps[place].name}, std::move(changed));
      insert(steps[place], place, bare);
      if (place + 1 < steps.size() && steps[place].name != steps[place + 1].name) {
        changed = bare;
        std::swap(changed[place], changed[place + 1]);
        note("swap", {steps[place].name, steps[place + 1].name}, std::move(changed));
      }
    }
    const Steps strangers = strangers_to(steps);
    for (const std::size_t index : spread_over(strangers.size())) {
      insert(strangers[index], steps.size() / 2, bare);
    }
  }

  std::vector<Change> changes() const {
    std::vector<Change> all;
    all.reserve(changes_.size());
    for (const auto& [key, change] : changes_) {
      all.push_back(change);
    }
    return all;
  }

private:
  Steps strangers_to(const Steps& steps) const {
    std::set<StateId> own;
    std::ranges::for_each(steps, [&](const Sighting& step) { own.insert(step.state); });
    Steps strangers{{unknown, "(a new step)"}};
    if (!model_.settings.effects.empty()) {
      strangers.push_back({unknown, "(a new effect)", true});
    }
    for (StateId state = 0; state < model_.states.size(); ++state) {
      if (!own.contains(state)) {
        strangers.push_back({state, model_.name_of(state), model_.states[state].is_effect});
      }
    }
    return strangers;
  }

  void insert(const Sighting& step, std::size_t place, Steps steps) {
    steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(place), step);
    note("insert", {step.name}, std::move(steps));
  }

  void note(const std::string& kind, const std::vector<std::string>& states, Steps steps) {
    throw_if_interrupted();
    Change& change = changes_.try_emplace({kind, states}, Change{kind, states}).first->second;
    ++change.tried;
    change.noticed += check(model_, {std::move(steps), model_.numbers}).passed ? 0 : 1;
  }

  const Model& model_;
  std::map<std::pair<std::string, std::vector<std::string>>, Change> changes_;
};

} // namespace

std::vector<Change> strength_of(const Model& model, const std::vector<Check>& passed) {
  Mutator mutator(model);
  std::ranges::for_each(passed, [&](const Check& run) { mutator.mutate(run.steps); });
  return mutator.changes();
}

} // namespace assay::trace
