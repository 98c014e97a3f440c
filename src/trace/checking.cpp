#include "trace/checking.h"

#include "support/text.h"

#include <algorithm>

namespace assay::trace {

double Check::share_matched() const {
  return required == 0
             ? 1
             : static_cast<double>(required - missing.size()) / static_cast<double>(required);
}

Check check(const Model& model, Sightings run) {
  Check result{.steps = std::move(run.steps)};
  std::ranges::set_difference(model.numbers, run.numbers, std::back_inserter(result.unsaid));
  std::vector<std::vector<std::size_t>> places(model.states.size());
  for (std::size_t place = 0; place < result.steps.size(); ++place) {
    const Sighting& step = result.steps[place];
    if (step.state != unknown) {
      places[step.state].push_back(place);
    }
    if (step.is_effect &&
        (step.state == unknown || places[step.state].size() > model.states[step.state].most)) {
      result.unexpected.push_back(place);
    }
  }
  std::vector<std::size_t> used(model.states.size());
  std::size_t next = 0;
  for (const StateId state : model.essential) {
    const auto found = std::ranges::lower_bound(places[state], next);
    if (found == places[state].end()) {
      result.missing.push_back(state);
    } else {
      next = *found + 1;
      ++used[state];
      result.reached = result.missing.empty() ? state : result.reached;
    }
  }
  const Path unordered = model.unordered();
  for (const StateId state : unordered) {
    if (++used[state] > places[state].size()) {
      result.missing.push_back(state);
    }
  }
  result.required = model.essential.size() + unordered.size();
  result.has_known_ending =
      !result.steps.empty() && model.endings.contains(result.steps.back().state);
  result.passed = result.missing.empty() && result.unexpected.empty() && result.unsaid.empty() &&
                  (result.has_known_ending || !model.settings.requires_ending);
  return result;
}

std::string reason_of(const Check& result, const Model& model) {
  constexpr std::size_t longest = 200;
  const auto quoted = [](const std::string& name) { return "'" + in_brief(name, longest) + "'"; };
  if (!result.missing.empty()) {
    return fmt::format("did not reach {}{}", quoted(model.name_of(result.missing[0])),
                       result.reached == start ? ""
                                               : " after " + quoted(model.name_of(result.reached)));
  }
  if (!result.unexpected.empty()) {
    return "made the unexpected " + quoted(result.steps[result.unexpected[0]].name);
  }
  if (!result.unsaid.empty()) {
    return "never said " + result.unsaid[0];
  }
  return result.passed ? "" : "did not end as any passing run did";
}

} // namespace assay::trace
