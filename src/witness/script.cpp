#include "witness/script.h"

#include "witness/values.h"

#include <algorithm>

namespace assay::witness {
namespace {

bool uses_any(const Step& step, const std::set<std::uint32_t>& labels, const Api& api) {
  const std::vector<Parameter>& parameters = api.callables[step.callable].parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].is_object() && labels.contains(step.arguments[i].index())) {
      return true;
    }
  }
  return false;
}

void collect(const ValueType& type, Datum& datum, std::vector<Node>& nodes) {
  if (type.kind == Kind::object || type.kind == Kind::nothing) {
    return;
  }
  nodes.push_back({&type, &datum});
  for (std::size_t i = 0; i < datum.items.size(); ++i) {
    collect(type.parts[type.kind == Kind::aggregate ? i : 0], datum.items[i], nodes);
  }
}

/// `objects` has the type of each label so far.
bool takes(const Callable& callable, const std::vector<Datum>& arguments,
           const std::map<std::uint32_t, std::string>& objects) {
  return std::ranges::equal(
      callable.parameters, arguments, [&](const Parameter& parameter, const Datum& argument) {
        if (!parameter.is_object()) {
          return fits(parameter.type, argument);
        }
        const auto object = objects.find(argument.index());
        return object != objects.end()
                   ? object->second == parameter.type.spelling
                   : argument.number == 0 && parameter.passing == Passing::pointer;
      });
}

} // namespace

Datum datum_of(const Script& script) {
  Datum steps;
  for (const Step& step : script) {
    steps.items.push_back(Datum::list(
        {Datum::whole(step.callable), Datum::whole(step.label), Datum::list(step.arguments)}));
  }
  return steps;
}

Script relabelled(Script script, const Api& api) {
  std::map<std::uint32_t, std::uint32_t> labels{{0, 0}};
  for (Step& step : script) {
    for (std::size_t i = 0; i < step.arguments.size(); ++i) {
      if (api.callables[step.callable].parameters[i].is_object()) {
        step.arguments[i].number = labels.at(step.arguments[i].index());
      }
    }
    const auto label = static_cast<std::uint32_t>(&step - script.data() + 1);
    step.label = labels[step.label] = label;
  }
  return script;
}

std::string saved(const Script& script, const Api& api) {
  Datum steps = datum_of(script);
  for (Datum& step : steps.items) {
    step.items[0] = Datum::of_text(api.callables[step.items[0].index()].signature());
  }
  return encoded(steps);
}

std::optional<Script> restored(std::string_view bytes, const Api& api) {
  const Datum steps = take_datum(bytes).value_or(Datum());
  Script script;
  std::map<std::uint32_t, std::string> objects;
  for (const Datum& step : steps.items) {
    const auto callable =
        step.items.size() == 3
            ? std::ranges::find(api.callables, step.items[0].text, &Callable::signature)
            : api.callables.end();
    if (callable == api.callables.end() || !takes(*callable, step.items[2].items, objects)) {
      return std::nullopt;
    }
    script.push_back({static_cast<std::uint32_t>(callable - api.callables.begin()),
                      step.items[1].index(), step.items[2].items});
    objects[script.back().label] =
        callable->result.is_object() ? callable->result.type.spelling : "";
  }
  return script.empty() ? std::nullopt : std::optional(script);
}

Script without_step(const Script& script, std::size_t position, const Api& api) {
  std::set<std::uint32_t> gone{script[position].label};
  Script rest;
  for (const Step& step : script) {
    if (gone.contains(step.label) || uses_any(step, gone, api)) {
      gone.insert(step.label);
    } else {
      rest.push_back(step);
    }
  }
  return rest;
}

bool is_used_later(const Script& script, std::size_t position, const Api& api) {
  return without_step(script, position, api).size() + 1 < script.size();
}

std::vector<Node> nodes_of(Script& script, const Api& api) {
  std::vector<Node> nodes;
  for (Step& step : script) {
    for (std::size_t i = 0; i < step.arguments.size(); ++i) {
      collect(api.callables[step.callable].parameters[i].type, step.arguments[i], nodes);
    }
  }
  return nodes;
}

/// The first pass drops steps. Each later one is that pass of every value.
std::optional<std::vector<Script>> smaller(const Script& script, std::size_t pass, const Api& api) {
  std::vector<Script> candidates;
  if (pass == 0) {
    for (std::size_t position = 0; position < script.size(); ++position) {
      if (position > 0) {
        candidates.emplace_back(script.begin(),
                                script.begin() + static_cast<std::ptrdiff_t>(position));
      }
      candidates.push_back(without_step(script, position, api));
    }
    std::erase_if(candidates, [](const Script& one) { return one.empty(); });
    std::ranges::stable_sort(candidates, {}, &Script::size);
    return candidates;
  }
  bool has_pass = false;
  Script changed = script;
  for (std::size_t index = 0, count = nodes_of(changed, api).size(); index < count; ++index) {
    changed = script;
    const Node node = nodes_of(changed, api)[index];
    const std::optional<std::vector<Datum>> values =
        smaller_values(*node.type, *node.datum, pass - 1);
    has_pass = has_pass || values.has_value();
    for (const Datum& value : values.value_or(std::vector<Datum>())) {
      *node.datum = value;
      candidates.push_back(changed);
    }
  }
  return has_pass ? std::optional(candidates) : std::nullopt;
}

} // namespace assay::witness
