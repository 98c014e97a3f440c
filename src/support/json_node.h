// Reads users' JSON with messages that give the line and the column, which nlohmann_json forgets.
#pragma once

#include "support/json.h"
#include "support/named_text.h"

#include <memory>
#include <vector>

namespace assay {

/// A value, and where it stands in its text. The text must outlive it.
class JsonNode {
public:
  static constexpr std::size_t deepest = 1000;

  static JsonNode parse(const NamedText& source) { return parse(source, source.text); }
  /// `part` is a view into the text, such as one line.
  static JsonNode parse(const NamedText& source, std::string_view part);
  /// One value after another, as in JSON Lines; a value may also take several lines.
  static std::vector<JsonNode> parse_all(const NamedText& source);

  const Json& value() const { return *value_; }
  std::size_t offset() const { return offset_; }
  Error error(std::string_view message) const { return source_->error(offset_, message); }

  // Each of these throws if the value is of another type. A member that is null counts as absent.
  std::optional<JsonNode> find(const std::string& key) const;
  JsonNode at(const std::string& key) const;
  std::vector<JsonNode> items() const;
  /// None if the key is absent.
  std::vector<JsonNode> items_of(const std::string& key) const;
  std::string text() const;
  std::string text_of(const std::string& key, const std::string& otherwise = "") const;
  std::vector<std::string> texts_of(const std::string& key) const;
  std::uint64_t count() const;
  bool flag_of(const std::string& key) const;

  /// Also rejects a key that stands twice.
  void reject_keys_but(const std::vector<std::string>& known) const;

private:
  JsonNode(const NamedText& source, std::shared_ptr<const Json> value, std::size_t offset)
      : source_(&source), value_(std::move(value)), offset_(offset) {}
  JsonNode child(const Json& value, std::size_t offset) const;
  void expect(bool holds, std::string_view wanted) const;
  /// The offsets of an array's items, or of an object's keys and values in turn.
  std::vector<std::size_t> parts() const;
  std::string key_at(std::size_t offset) const;

  const NamedText* source_;
  std::shared_ptr<const Json> value_; ///< Keeps the whole document alive.
  std::size_t offset_;
};

/// Nothing if the text is not JSON, or is nested past `JsonNode::deepest`.
std::optional<Json> try_parse_json(std::string_view text);

} // namespace assay
