#include "trace/model.h"

#include "support/base64.h"
#include "support/mapped.h"
#include "support/text.h"
#include "trace/trace.h"

#include <algorithm>

namespace assay::trace {
namespace {

constexpr int model_version = 3;
constexpr const char* version_key = "assay_trace_model";

/// The oldest that can hold the model, so that as many releases as possible can read it.
int version_for(const Model& model) {
  if (!model.numbers.empty()) {
    return model_version;
  }
  const auto varies = [](const State& state) { return !state.varying.empty(); };
  return std::ranges::any_of(model.states, varies) ? 2 : 1;
}

/// Null for the ends of the graph, so that no state's name can be taken for them.
OrderedJson json_of(StateId state, const Model& model) {
  return state < model.states.size() ? OrderedJson(model.states[state].name) : OrderedJson();
}

OrderedJson json_of(const State& state) {
  OrderedJson json{{"name", state.name}};
  if (!state.picture.empty()) {
    json["picture"] = to_base64(state.picture);
  } else if (state.text != state.name) {
    json["text"] = state.text;
  }
  if (state.is_effect) {
    json["effect"] = {{"fewest", state.fewest}, {"most", state.most}};
  }
  if (!state.members.empty()) {
    json["members"] = state.members;
  }
  for (const Box& box : state.varying) {
    json["varying"].push_back(
        {{"left", box.left}, {"top", box.top}, {"right", box.right}, {"bottom", box.bottom}});
  }
  return json;
}

OrderedJson json_of(const Settings& settings) {
  return {{"effects", settings.effects},
          {"ignore", settings.ignored},
          {"mask", settings.masks},
          {"exact", !settings.masks_by_default},
          {"constants", settings.constants},
          {"view", settings.view},
          {"require_ending", settings.requires_ending}};
}

std::size_t choice_in(const JsonNode& node, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, node.text());
  if (found == choices.end()) {
    throw node.error(fmt::format("this must be one of: {}.", join(choices, ", ")));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

Settings read_settings(const JsonNode& node) {
  node.reject_keys_but(
      {"effects", "ignore", "mask", "exact", "constants", "view", "require_ending"});
  const std::vector<std::string> constants = node.texts_of("constants");
  return {node.texts_of("effects"),
          node.texts_of("ignore"),
          node.texts_of("mask"),
          !node.flag_of("exact"),
          {constants.begin(), constants.end()},
          views()[choice_in(node.at("view"), views())],
          node.flag_of("require_ending")};
}

Box read_box(const JsonNode& node) {
  const auto edge = [&](const char* key) {
    return static_cast<int>(std::min<std::uint64_t>(node.at(key).count(), 1 << 30));
  };
  return {edge("left"), edge("top"), edge("right"), edge("bottom")};
}

State read_state(const JsonNode& node) {
  node.reject_keys_but({"name", "text", "picture", "effect", "members", "varying"});
  State state{node.at("name").text()};
  if (const auto picture = node.find("picture")) {
    state.picture = from_base64(picture->text()).value_or("");
    if (media_type_of(state.picture).empty()) {
      throw picture->error("this is not a PNG or a JPEG in base64.");
    }
  } else {
    state.text = node.text_of("text", state.name);
  }
  if (const auto effect = node.find("effect")) {
    state.is_effect = true;
    state.fewest = std::min<std::size_t>(effect->at("fewest").count(), most_steps);
    state.most = effect->at("most").count();
  }
  const std::vector<std::string> members = node.texts_of("members");
  state.members = {members.begin(), members.end()};
  state.varying = mapped(node.items_of("varying"), read_box);
  return state;
}

Numbers read_numbers(const JsonNode& top) {
  Numbers numbers;
  for (const JsonNode& node : top.items_of("numbers")) {
    const Numbers found = numbers_in(node.text());
    if (found.size() != 1) {
      throw node.error("this must be one number, in digits.");
    }
    numbers.insert(*found.begin());
  }
  return numbers;
}

void check_version(const JsonNode& top) {
  if (!top.value().contains(version_key)) {
    throw top.error("this is not a trace model. 'assay trace learn' writes one.");
  }
  if (const JsonNode version = top.at(version_key); version.count() > model_version) {
    throw version.error(fmt::format("this model is from a newer assay: its format is version {}, "
                                    "and this assay reads up to {}. Upgrade assay.",
                                    version.count(), model_version));
  }
}

class ModelReader {
public:
  Model read(const JsonNode& top) {
    check_version(top);
    // "optional" and "any_order" are written for people, and follow from the rest.
    top.reject_keys_but({version_key, "essential", "any_order", "optional", "endings", "converging",
                         "runs", "settings", "edges", "judgments", "states", "numbers"});
    model_.settings = read_settings(top.at("settings"));
    model_.runs = top.texts_of("runs");
    for (const JsonNode& node : top.at("states").items()) {
      model_.states.push_back(read_state(node));
      if (!ids_.emplace(model_.states.back().name, ids_.size()).second) {
        throw node.error("an earlier state has the same name.");
      }
    }
    model_.essential = path_in(top.at("essential"));
    model_.numbers = read_numbers(top);
    const Path endings = path_in(top.at("endings"));
    model_.endings = {endings.begin(), endings.end()};
    for (const JsonNode& node : top.items_of("converging")) {
      Convergence& one = model_.convergences.emplace_back();
      std::tie(one.from, one.to) = ends_of(node);
      std::ranges::transform(node.items_of("paths"), std::inserter(one.paths, one.paths.end()),
                             [&](const JsonNode& path) { return path_in(path); });
    }
    for (const JsonNode& edge : top.items_of("edges")) {
      model_.edges[ends_of(edge)] = edge.at("runs").count();
    }
    for (const JsonNode& node : top.items_of("judgments")) {
      model_.judgments[node.at("pair").text()] =
          static_cast<Answer>(choice_in(node.at("answer"), answer_names()));
    }
    return std::move(model_);
  }

private:
  StateId state_in(const JsonNode& node) const {
    const auto found = ids_.find(node.text());
    if (found == ids_.end()) {
      throw node.error(fmt::format("\"states\" has none named '{}'.", in_brief(node.text(), 80)));
    }
    return found->second;
  }

  Path path_in(const JsonNode& list) const {
    Path path;
    std::ranges::transform(list.items(), std::back_inserter(path),
                           [&](const JsonNode& node) { return state_in(node); });
    return path;
  }

  std::pair<StateId, StateId> ends_of(const JsonNode& node) const {
    const std::optional<JsonNode> from = node.find("from");
    const std::optional<JsonNode> to = node.find("to");
    return {from ? state_in(*from) : start, to ? state_in(*to) : success};
  }

  Model model_;
  std::map<std::string, StateId> ids_;
};

} // namespace

std::string Model::name_of(StateId state) const {
  if (state == start || state == success) {
    return state == start ? "(start)" : "(success)";
  }
  return states.at(state).name;
}

std::vector<std::string> Model::names_of(const Path& path) const {
  return mapped(path, [&](StateId state) { return name_of(state); });
}

Path Model::unordered() const {
  std::vector<std::size_t> in_order(states.size());
  std::ranges::for_each(essential, [&](StateId state) { ++in_order[state]; });
  Path rest;
  for (StateId state = 0; state < states.size(); ++state) {
    rest.insert(rest.end(), states[state].fewest - std::min(states[state].fewest, in_order[state]),
                state);
  }
  return rest;
}

Path Model::optional() const {
  const std::set<StateId> needed(essential.begin(), essential.end());
  Path rest;
  for (StateId state = 0; state < states.size(); ++state) {
    if (!needed.contains(state) && states[state].fewest == 0) {
      rest.push_back(state);
    }
  }
  return rest;
}

bool Model::requires_nothing() const {
  return essential.empty() && unordered().empty() && numbers.empty();
}

std::string to_text(const Model& model) {
  OrderedJson json{{version_key, version_for(model)},
                   {"essential", model.names_of(model.essential)},
                   {"any_order", model.names_of(model.unordered())},
                   {"optional", model.names_of(model.optional())},
                   {"endings", model.names_of({model.endings.begin(), model.endings.end()})},
                   {"converging", OrderedJson::array()},
                   {"runs", model.runs},
                   {"settings", json_of(model.settings)},
                   {"edges", OrderedJson::array()},
                   {"judgments", OrderedJson::array()},
                   {"states", OrderedJson::array()}};
  if (!model.numbers.empty()) {
    json["numbers"] = model.numbers;
  }
  for (const Convergence& one : model.convergences) {
    const OrderedJson paths =
        mapped(one.paths, [&](const Path& path) { return model.names_of(path); });
    json["converging"].push_back(
        {{"from", json_of(one.from, model)}, {"to", json_of(one.to, model)}, {"paths", paths}});
  }
  for (const auto& [ends, runs] : model.edges) {
    json["edges"].push_back({{"from", json_of(ends.first, model)},
                             {"to", json_of(ends.second, model)},
                             {"runs", runs}});
  }
  for (const auto& [pair, answer] : model.judgments) {
    json["judgments"].push_back(
        {{"pair", pair}, {"answer", answer_names()[static_cast<std::size_t>(answer)]}});
  }
  for (const State& state : model.states) {
    json["states"].push_back(json_of(state));
  }
  return assay::to_text(json);
}

Model read_model(const NamedText& source) {
  const std::vector<JsonNode> documents = JsonNode::parse_all(source);
  if (documents.empty()) {
    throw source.error(0, "the model is empty. 'assay trace learn' writes one.");
  }
  check_version(documents[0]);
  if (documents.size() > 1) {
    throw documents[1].error("the model has ended before this.");
  }
  return ModelReader().read(documents[0]);
}

} // namespace assay::trace
