#include "support/json_node.h"

#include "support/mapped.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::size_t skip(std::string_view text, std::size_t at, std::string_view letters) {
  return std::min(text.find_first_not_of(letters, at), text.size());
}

std::size_t end_of_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    at += text[at] == '\\' ? 1 : 0;
  }
  return std::min(at + 1, text.size());
}

struct Extent {
  std::size_t end = 0;
  bool is_too_deep = false; ///< Then `end` is where.
};

/// Of the value that begins at `at`, going by its brackets and quotes alone.
Extent extent_of(std::string_view text, std::size_t at) {
  if (at < text.size() && text[at] != '{' && text[at] != '[') {
    return {text[at] == '"' ? end_of_string(text, at)
                            : std::min(text.find_first_of(" \t\r\n,]}", at + 1), text.size())};
  }
  for (std::size_t depth = 0; at < text.size();) {
    const char letter = text[at];
    at = letter == '"' ? end_of_string(text, at) : at + 1;
    if ((letter == '{' || letter == '[') && ++depth > JsonNode::deepest) {
      return {at - 1, true};
    }
    if ((letter == '}' || letter == ']') && --depth == 0) {
      break;
    }
  }
  return {at};
}

} // namespace

JsonNode JsonNode::parse(const NamedText& source, std::string_view part) {
  const std::size_t start = source.offset_of(part);
  const std::size_t first = skip(part, 0, blanks);
  if (const Extent extent = extent_of(part, first); extent.is_too_deep) {
    throw source.error(start + extent.end,
                       fmt::format("this JSON is nested more than {} deep.", deepest));
  }
  try {
    return {source, std::make_shared<const Json>(Json::parse(part)), start + first};
  } catch (const Json::parse_error& error) {
    if (error.byte > part.size()) {
      throw source.error(start + part.size(), first == part.size()
                                                  ? "there is no JSON here: it is empty."
                                                  : "the JSON breaks off here. Was it cut short?");
    }
    throw source.error(start + error.byte - 1, "this is not JSON: " + cause_of(error) + ".");
  } catch (const Json::exception& error) {
    throw source.error(start + first, "this JSON cannot be read: " + cause_of(error) + ".");
  }
}

std::vector<JsonNode> JsonNode::parse_all(const NamedText& source) {
  const std::string_view text = source.text;
  std::vector<JsonNode> values;
  for (std::size_t at = skip(text, 0, blanks); at < text.size();) {
    const Extent extent = extent_of(text, at);
    values.push_back(
        parse(source, text.substr(at, extent.is_too_deep ? text.size() : extent.end - at)));
    at = skip(text, extent.end, blanks);
  }
  return values;
}

JsonNode JsonNode::child(const Json& value, std::size_t offset) const {
  return {*source_, std::shared_ptr<const Json>(value_, &value), offset};
}

void JsonNode::expect(bool holds, std::string_view wanted) const {
  if (!holds) {
    throw error(fmt::format("{} is expected here, not {}.", wanted, in_brief(value_->dump(), 40)));
  }
}

std::vector<std::size_t> JsonNode::parts() const {
  constexpr std::string_view separators = " \t\r\n,:";
  const std::string_view text = source_->text;
  std::vector<std::size_t> offsets;
  for (std::size_t at = skip(text, offset_ + 1, separators); text[at] != '}' && text[at] != ']';
       at = skip(text, extent_of(text, at).end, separators)) {
    offsets.push_back(at);
  }
  return offsets;
}

std::string JsonNode::key_at(std::size_t offset) const {
  const std::string_view text = source_->text;
  const std::string_view quoted = text.substr(offset, end_of_string(text, offset) - offset);
  return contains(quoted, "\\") ? Json::parse(quoted).get<std::string>()
                                : std::string(quoted.substr(1, quoted.size() - 2));
}

std::optional<JsonNode> JsonNode::find(const std::string& key) const {
  expect(value_->is_object(), "an object");
  const auto member = value_->find(key);
  if (member == value_->end() || member->is_null()) {
    return std::nullopt;
  }
  // From the end, since the last of two equal keys stands.
  const std::vector<std::size_t> offsets = parts();
  std::size_t value = offsets.size() - 1;
  while (key_at(offsets[value - 1]) != key) {
    value -= 2;
  }
  return child(*member, offsets[value]);
}

JsonNode JsonNode::at(const std::string& key) const {
  if (std::optional<JsonNode> member = find(key)) {
    return std::move(*member);
  }
  throw error(fmt::format("this object needs '{}'.", key));
}

std::vector<JsonNode> JsonNode::items() const {
  expect(value_->is_array(), "a list");
  std::vector<JsonNode> nodes;
  for (const std::size_t offset : parts()) {
    nodes.push_back(child((*value_)[nodes.size()], offset));
  }
  return nodes;
}

std::vector<JsonNode> JsonNode::items_of(const std::string& key) const {
  const std::optional<JsonNode> member = find(key);
  return member ? member->items() : std::vector<JsonNode>();
}

std::string JsonNode::text() const {
  expect(value_->is_string(), "a string");
  return value_->get<std::string>();
}

std::string JsonNode::text_of(const std::string& key, const std::string& otherwise) const {
  const std::optional<JsonNode> member = find(key);
  return member ? member->text() : otherwise;
}

std::vector<std::string> JsonNode::texts_of(const std::string& key) const {
  return mapped(items_of(key), &JsonNode::text);
}

std::uint64_t JsonNode::count() const {
  expect(value_->is_number_unsigned(), "a whole number");
  return value_->get<std::uint64_t>();
}

bool JsonNode::flag_of(const std::string& key) const {
  const std::optional<JsonNode> member = find(key);
  if (member) {
    member->expect(member->value().is_boolean(), "true or false");
  }
  return member && member->value().get<bool>();
}

void JsonNode::reject_keys_but(const std::vector<std::string>& known) const {
  expect(value_->is_object(), "an object");
  const std::vector<std::size_t> offsets = parts();
  std::set<std::string> seen;
  for (std::size_t part = 0; part < offsets.size(); part += 2) {
    const std::string key = key_at(offsets[part]);
    if (std::ranges::count(known, key) == 0) {
      throw source_->error(
          offsets[part], fmt::format("there is no key '{}'.{}\nThe keys here are: {}.",
                                     in_brief(key, 60), suggestion(key, known), join(known, ", ")));
    }
    if (!seen.insert(key).second) {
      throw source_->error(offsets[part], fmt::format("'{}' stands twice. Keep one.", key));
    }
  }
}

std::optional<Json> try_parse_json(std::string_view text) {
  if (extent_of(text, skip(text, 0, blanks)).is_too_deep) {
    return std::nullopt;
  }
  Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  return value.is_discarded() ? std::nullopt : std::optional<Json>(std::in_place, std::move(value));
}

} // namespace assay
