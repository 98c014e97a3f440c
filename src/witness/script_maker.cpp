#include "witness/script_maker.h"

#include "support/glob.h"
#include "support/text.h"

#include <algorithm>

namespace assay::witness {
namespace {

constexpr std::size_t deepest = 4;
constexpr std::size_t longest_script = 24;
constexpr std::size_t most_observers = 8;

const Parameter* first_object(const Callable& callable) {
  const auto first = std::ranges::find_if(callable.parameters, &Parameter::is_object);
  return first != callable.parameters.end() ? &*first : nullptr;
}

/// Random, so that it is unlikely to clash with steps that are set aside during an insertion.
std::uint32_t unused_label(const Script& script, Random& random) {
  for (;;) {
    const auto label = static_cast<std::uint32_t>(random.between(1, UINT32_MAX));
    if (std::ranges::count(script, label, &Step::label) == 0) {
      return label;
    }
  }
}

} // namespace

ScriptMaker::ScriptMaker(const Api& api, const std::set<std::uint32_t>& excluded) : api_(api) {
  for (std::size_t depth = 1; depth <= deepest; ++depth) {
    for (std::uint32_t index = 0; index < api.callables.size(); ++index) {
      const Callable& callable = api.callables[index];
      const auto is_at_hand = [&](const Parameter& parameter) {
        return depth_for(parameter) < depth;
      };
      if (can_call(index) || excluded.contains(index) ||
          !std::ranges::all_of(callable.parameters, is_at_hand)) {
        continue;
      }
      depths_[index] = depth;
      if (callable.result.is_object()) {
        makers_[callable.result.type.spelling].push_back(index);
      }
      if (const Parameter* subject = first_object(callable)) {
        users_[subject->type.spelling].push_back(index);
      }
    }
  }
}

bool ScriptMaker::gives(std::uint32_t maker, const Parameter& parameter) const {
  const Parameter& result = api_.callables[maker].result;
  return result.is_object() && result.type.spelling == parameter.type.spelling &&
         (result.is_mutable || !parameter.is_mutable);
}

std::size_t ScriptMaker::depth_for(const Parameter& parameter) const {
  if (!parameter.is_object()) {
    return 0;
  }
  const auto makers = makers_.find(parameter.type.spelling);
  std::size_t least = deepest;
  for (const std::uint32_t maker : makers != makers_.end() ? makers->second : Callables()) {
    least = gives(maker, parameter) ? std::min(least, depths_.at(maker)) : least;
  }
  return least;
}

std::string ScriptMaker::missing_object(const Callable& callable) const {
  const auto missing = std::ranges::find_if(
      callable.parameters, [&](const Parameter& one) { return depth_for(one) >= deepest; });
  return missing != callable.parameters.end() ? missing->type.spelling : "";
}

std::set<std::uint32_t> ScriptMaker::with_companions(const Callables& leads) const {
  std::set<std::uint32_t> all;
  std::set<std::string> types;
  for (Callables open = leads; !open.empty();) {
    const std::uint32_t index = open.back();
    open.pop_back();
    std::vector<Parameter> involved =
        all.insert(index).second ? api_.callables[index].parameters : std::vector<Parameter>();
    involved.push_back(api_.callables[index].result);
    for (const Parameter& one : involved) {
      if (!one.is_object() || !types.insert(one.type.spelling).second) {
        continue;
      }
      for (const auto* table : {&makers_, &users_}) {
        if (const auto found = table->find(one.type.spelling); found != table->end()) {
          open.insert(open.end(), found->second.begin(), found->second.end());
        }
      }
    }
  }
  return all;
}

bool ScriptMaker::is_release(std::uint32_t index) const {
  const Callable& callable = api_.callables[index];
  return callable.form == Callable::Form::function && callable.parameters.size() == 1 &&
         callable.parameters[0].is_object() && callable.parameters[0].passing == Passing::pointer &&
         any_name_matches({"*free*", "*delete*", "*destroy*", "*release*", "*close*", "*dispose*",
                           "*deinit*", "*cleanup*"},
                          to_lower(callable.name));
}

bool ScriptMaker::is_observer(std::uint32_t index) const {
  const Callable& callable = api_.callables[index];
  return callable.parameters.size() == 1 && callable.gives_data() && !is_release(index);
}

std::uint32_t ScriptMaker::object_for(const Parameter& parameter, Script& script, std::size_t depth,
                                      const Draw& draw) const {
  Callables labels;
  for (const Step& step : script) {
    if (gives(step.callable, parameter)) {
      labels.push_back(step.label);
    }
  }
  if (parameter.passing == Passing::pointer && draw.random.one_in(16)) {
    return 0;
  }
  if (!labels.empty() && (script.size() >= longest_script || !draw.random.one_in(3))) {
    return draw.random.choose(labels);
  }
  // Prefer the simplest way to make the object, so that set-up does not fill the script.
  const std::size_t allowed = draw.random.one_in(4) ? depth : depth_for(parameter);
  Callables makers = makers_.at(parameter.type.spelling);
  std::erase_if(makers, [&](std::uint32_t maker) {
    return !gives(maker, parameter) || depths_.at(maker) > allowed;
  });
  const std::uint32_t label = add_call(script, draw.random.choose(makers), allowed, draw);
  const Step made = script.back();
  for (std::size_t uses = depth + 1 >= deepest ? draw.random.below(4) : 0; uses > 0; --uses) {
    add_use(script, made, draw);
  }
  return label;
}

std::uint32_t ScriptMaker::add_call(Script& script, std::uint32_t index, std::size_t depth,
                                    const Draw& draw, std::uint32_t subject) const {
  const Callable& callable = api_.callables[index];
  Step step{index};
  for (const Parameter& parameter : callable.parameters) {
    if (!parameter.is_object()) {
      const Hints& hints = draw.hints_for(callable);
      step.arguments.push_back(random_value(parameter.type, hints, draw.random));
    } else if (subject != 0 && &parameter == first_object(callable)) {
      step.arguments.push_back(Datum::whole(subject));
    } else {
      step.arguments.push_back(Datum::whole(object_for(parameter, script, depth - 1, draw)));
    }
  }
  step.label = unused_label(script, draw.random);
  return script.emplace_back(std::move(step)).label;
}

Callables ScriptMaker::users_of(const Step& step) const {
  const auto all = users_.find(api_.callables[step.callable].result.type.spelling);
  Callables users = all != users_.end() ? all->second : Callables();
  std::erase_if(users, [&](std::uint32_t user) {
    return !gives(step.callable, *first_object(api_.callables[user]));
  });
  return users;
}

/// Adds a call that may change the object.
void ScriptMaker::add_use(Script& script, const Step& object, const Draw& draw) const {
  Callables users = users_of(object);
  std::erase_if(users, [&](std::uint32_t user) {
    return !first_object(api_.callables[user])->is_mutable || is_release(user) ||
           depths_.at(user) >= deepest;
  });
  if (!users.empty() && script.size() < longest_script) {
    add_call(script, draw.random.choose(users), deepest - 1, draw, object.label);
  }
}

void ScriptMaker::add_observers(Script& script, const Draw& draw) const {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> calls;
  for (const Step& step : script) {
    for (const std::uint32_t user : users_of(step)) {
      if (is_observer(user)) {
        calls.emplace_back(user, step.label);
      }
    }
  }
  for (std::size_t count = 0;
       count < most_observers && !calls.empty() && script.size() < longest_script + most_observers;
       ++count) {
    // Prefer calls that return text, which tends to show the most of an object's state.
    std::size_t chosen = 0;
    for (std::size_t tries = count < 2 ? 8 : 1; tries > 0; --tries) {
      chosen = draw.random.below(calls.size());
      tries = api_.callables[calls[chosen].first].result.type.is_text() ? 1 : tries;
    }
    std::swap(calls[chosen], calls.back());
    add_call(script, calls.back().first, deepest, draw, calls.back().second);
    calls.pop_back();
  }
}

/// Frees objects, since a test must not leak. One made from another object is mostly left alone.
void ScriptMaker::add_releases(Script& script, const Draw& draw) const {
  for (std::size_t position = script.size(); position-- > 0;) {
    const Step object = script[position];
    Callables releases = users_of(object);
    std::erase_if(releases, [&](std::uint32_t user) { return !is_release(user); });
    const bool is_released = std::ranges::any_of(script, [&](const Step& step) {
      return is_release(step.callable) && step.arguments[0].index() == object.label;
    });
    const bool is_own = first_object(api_.callables[object.callable]) == nullptr;
    if (!releases.empty() && !is_released && is_own != draw.random.one_in(8)) {
      add_call(script, draw.random.choose(releases), deepest, draw, object.label);
    }
  }
}

Script ScriptMaker::fresh(std::uint32_t lead, const Draw& draw) const {
  Script script;
  add_call(script, lead, deepest, draw);
  add_observers(script, draw);
  add_releases(script, draw);
  return script;
}

void ScriptMaker::vary_value(Script& script, const Draw& draw) const {
  const std::vector<Node> nodes = nodes_of(script, api_);
  if (nodes.empty()) {
    return;
  }
  const Node node = draw.random.choose(nodes);
  const Node other = draw.random.choose(nodes);
  const Hints& hints = draw.hints_for(api_.callables[draw.random.choose(script).callable]);
  // Arguments are compared with each other as often as with constants.
  const bool copies = other.datum != node.datum && draw.random.one_in(3);
  if (copies && node.type->is_number() && other.type->is_number()) {
    *node.datum = number_for(*node.type, other.datum->number);
  } else if (copies && node.type->is_number() && other.type->kind != Kind::aggregate) {
    const std::size_t size = other.datum->text.size() + other.datum->items.size();
    *node.datum = number_for(*node.type,
                             static_cast<Number>(size) - static_cast<Number>(draw.random.below(2)));
  } else if (copies && fits(*node.type, *other.datum)) {
    *node.datum = Datum(*other.datum);
  } else {
    *node.datum = varied_value(*node.type, *node.datum, hints, draw.random);
  }
}

Script ScriptMaker::varied(Script script, const Callables& leads, const Draw& draw) const {
  const bool has_objects = std::ranges::any_of(
      script, [&](const Step& step) { return api_.callables[step.callable].result.is_object(); });
  if (!has_objects || draw.random.one_in(2)) {
    do {
      vary_value(script, draw);
    } while (draw.random.one_in(3));
    return script;
  }
  while (script.size() > 1 &&
         (is_release(script.back().callable) || is_observer(script.back().callable))) {
    script.pop_back();
  }
  const std::size_t position = draw.random.below(script.size());
  const std::size_t way = draw.random.below(4);
  if (way == 0 || script.size() >= longest_script) {
    const Script shorter = without_step(script, position, api_);
    script = shorter.empty() ? script : shorter;
  } else if (way == 1) {
    const Script tail(script.begin() + static_cast<std::ptrdiff_t>(position) + 1, script.end());
    script.resize(position + 1);
    add_use(script, draw.random.choose(script), draw);
    script.insert(script.end(), tail.begin(), tail.end());
  } else if (way == 2) {
    add_use(script, script[position], draw);
  }
  if (!leads.empty() && (way == 3 || draw.random.one_in(2))) {
    add_call(script, draw.random.choose(leads), deepest, draw);
  }
  add_observers(script, draw);
  add_releases(script, draw);
  return script;
}

} // namespace assay::witness
