#include "scenario/model/reading.h"
#include "support/json_node.h"
#include "support/text.h"

#include <algorithm>
#include <map>
#include <set>

namespace assay::scenario {
namespace {

void check_version(const JsonNode& top) {
  const std::optional<JsonNode> version = top.find("spec_version");
  if (version && version->value() != "1" && version->value() != 1) {
    throw version->error(
        "this assay reads models of spec_version \"1\". Is the model from a newer one?");
  }
}

/// A number or a truth value stands for its own text.
std::string name_in(const JsonNode& node) {
  return node.value().is_number() || node.value().is_boolean() ? node.value().dump() : node.text();
}

Value read_value(const JsonNode& node) {
  if (!node.value().is_object()) {
    return {{name_in(node)}};
  }
  node.reject_keys_but({"value", "aliases", "negative", "weight"});
  Value value{{name_in(node.at("value"))}, node.flag_of("negative")};
  std::ranges::transform(node.items_of("aliases"), std::back_inserter(value.names), name_in);
  if (const auto weight = node.find("weight")) {
    if (weight->count() == 0 || weight->count() > UINT32_MAX) {
      throw weight->error("a weight is a whole number from 1 to 4,294,967,295.");
    }
    value.weight = static_cast<std::uint32_t>(weight->count());
  }
  return value;
}

/// `text` is "2" or "1..3".
void read_sizes(std::string_view text, const JsonNode& node, Slot& slot) {
  const std::size_t dots = text.find("..");
  const auto fewest = parse_integer(trim(text.substr(0, dots)));
  const auto most =
      dots == std::string_view::npos ? fewest : parse_integer(trim(text.substr(dots + 2)));
  if (!fewest || !most || *fewest < 0 || *most < std::max(*fewest, 1LL)) {
    throw node.error("give a size such as (2), or a range such as (1..3).");
  }
  slot.fewest = static_cast<std::size_t>(*fewest);
  slot.most = static_cast<std::size_t>(*most);
  if (const std::size_t limit = slot.pick == Pick::repetition ? most_steps : slot.values.size();
      slot.most > limit) {
    throw node.error(fmt::format("'{}' cannot have {} values in one case; at most {}.", slot.name,
                                 slot.most, limit));
  }
}

void read_verb(const JsonNode& node, Slot& slot) {
  static const std::map<std::string, Pick> verbs{
      {"choose_one", Pick::one},      {"choose", Pick::combination},
      {"subsets", Pick::combination}, {"permute", Pick::permutation},
      {"sequence", Pick::repetition}, {"optional", Pick::optional}};
  const std::string text(trim(node.text()));
  const std::size_t open = text.ends_with(')') ? text.find('(') : std::string::npos;
  const std::string name(trim(std::string_view(text).substr(0, open)));
  const auto verb = verbs.find(name);
  const bool needs_size = name == "choose" || name == "sequence";
  const bool has_size = open != std::string::npos;
  if (verb == verbs.end() || (has_size != needs_size && name != "permute")) {
    throw node.error(fmt::format(
        "'{}' is no way to choose.{}\nThe ways are: choose_one, choose(K), subsets, permute, "
        "permute(K), sequence(K), optional.",
        in_brief(text, 60),
        verb != verbs.end() ? ""
                            : suggestion(name, {"choose_one", "choose", "subsets", "permute",
                                                "sequence", "optional"})));
  }
  slot.pick = verb->second;
  if (has_size) {
    read_sizes(std::string_view(text).substr(open + 1, text.size() - open - 2), node, slot);
  } else if (name == "subsets" || name == "permute") {
    slot.most = slot.values.size();
    slot.fewest = name == "subsets" ? 0 : slot.most;
  }
}

void read_flags(const JsonNode& node, Slot& slot, Draft& draft) {
  const std::string joiner = "FW_Concatenator";
  for (const JsonNode& flag : node.items_of("flags")) {
    const std::string text = flag.text();
    if (text.starts_with(joiner + "=")) {
      slot.joiner = text.substr(joiner.size() + 1);
    } else if (!suggestion(text.substr(0, text.find('=')), {joiner}).empty()) {
      throw flag.error(fmt::format("there is no flag '{}'. Did you mean '{}='?", text, joiner));
    } else {
      draft.warn(flag.offset(),
                 fmt::format("assay does not know the flag '{}', and ignores it.", text));
    }
  }
  if (contains(slot.joiner, std::string_view("\0", 1))) {
    throw node.error("the text that joins values cannot hold a zero byte.");
  }
}

void check_values(const JsonNode& node, const Slot& slot) {
  std::set<std::string> names;
  for (const Value& value : slot.values) {
    if (!names.insert(value.name()).second) {
      throw node.error(fmt::format("'{}' has the value '{}' twice.", slot.name, value.name()));
    }
    if (slot.pick != Pick::one && (value.is_negative || value.weight != 1)) {
      throw node.error("only the values of a choose_one slot can be negative or have a weight.");
    }
  }
}

Slot read_slot(const JsonNode& node, Draft& draft) {
  node.reject_keys_but({"sheet", "alias", "values", "flags", "raw", "cover", "during", "between"});
  Slot slot{.name = node.at("sheet").text(), .offset = node.offset()};
  if (trim(slot.name).empty()) {
    throw node.at("sheet").error("a slot needs a name.");
  }
  node.flag_of("raw"); // Values are always taken as they are written.
  std::ranges::transform(node.at("values").items(), std::back_inserter(slot.values), read_value);
  if (const auto verb = node.find("alias"); verb && !slot.values.empty()) {
    read_verb(*verb, slot);
  }
  check_values(node.at("values"), slot);
  read_flags(node, slot, draft);
  if (const auto cover = node.find("cover")) {
    slot.cover = cover->count();
    if (!slot.is_sequence()) {
      throw cover->error("only a sequence can have a sequence covering array.");
    }
  }
  return slot;
}

void read_moment(const JsonNode& node, Slot& slot, const Draft& draft) {
  for (const auto& [key, moment] :
       {std::pair("during", Moment::during), {"between", Moment::between}}) {
    const std::optional<JsonNode> named = node.find(key);
    if (!named) {
      continue;
    }
    if (!slot.is_event() || slot.moment != Moment::unsaid) {
      throw named->error("only an optional slot has a moment: either 'during' or 'between'.");
    }
    slot.moment = moment;
    slot.sequence = draft.slot_named(named->text(), named->offset());
    if (!draft.model.slots[slot.sequence].is_sequence()) {
      throw named->error(fmt::format("'{}' is not a sequence.", named->text()));
    }
    if (draft.model.find_slot(slot.name + ".at") || draft.model.find_slot(slot.name + ".step")) {
      throw named->error(fmt::format("'{0}.at' and '{0}.step' are for this moment. Rename the slot "
                                     "that has one of these names.",
                                     slot.name));
    }
  }
}

void read_sub_model(const JsonNode& node, Draft& draft) {
  node.reject_keys_but({"slots", "strength"});
  std::vector<std::pair<std::string, std::size_t>> names;
  for (const JsonNode& name : node.at("slots").items()) {
    names.emplace_back(name.text(), name.offset());
  }
  const auto strength = node.find("strength");
  draft.add_sub_model(names, strength ? strength->count() : 0, node.offset());
}

} // namespace

void read_json_model(Draft& draft) {
  const JsonNode top = JsonNode::parse(draft.source);
  check_version(top);
  top.reject_keys_but({"spec_version", "title", "slots", "constraints", "sub_models", "strength",
                       "case_sensitive", "minimize", "maximize"});
  Model& model = draft.model;
  model.title = top.text_of("title");
  model.is_case_sensitive = model.is_case_sensitive || top.flag_of("case_sensitive");
  if (const auto strength = top.find("strength")) {
    model.strength = strength->count();
  }
  const std::vector<JsonNode> slots = top.at("slots").items();
  if (slots.empty()) {
    throw top.at("slots").error("a model needs at least one slot.");
  }
  for (const JsonNode& node : slots) {
    draft.add_slot(read_slot(node, draft));
  }
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    read_moment(slots[slot], model.slots[slot], draft);
  }
  for (const JsonNode& node : top.items_of("sub_models")) {
    read_sub_model(node, draft);
  }
  for (const JsonNode& node : top.items_of("constraints")) {
    read_constraints(draft, node.text(), node.offset() + 1);
  }
  for (const auto& [key, maximises] : {std::pair("minimize", false), {"maximize", true}}) {
    for (std::string& metric : top.texts_of(key)) {
      model.goals.push_back({std::move(metric), maximises});
    }
  }
}

} // namespace assay::scenario
