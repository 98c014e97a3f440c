// JSON for people and scripts, and CBOR for assay itself: source text and file names need not be
// UTF-8, and CBOR keeps their bytes.
#pragma once

#include "support/serializable.h"

#include <nlohmann/json.hpp>

#include <optional>
#include <string>

#include <string_view>

namespace assay {

using Json = nlohmann::json;
/// Keeps its keys in the order in which they were written.
using OrderedJson = nlohmann::ordered_json;

/// Indented, with a final newline. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const OrderedJson& value);

/// On one line, for a file of JSON Lines.
std::string line_of(const OrderedJson& value);

/// Throws unless this first line of a file has `"assay_NOUN": VERSION`, with at most `newest`.
void check_head(const Json& head, const std::string& file, const std::string& noun, int newest);

std::string pack(const Json& value);
/// A value for which `is_discarded()` holds, if `bytes` are not CBOR.
Json unpack(std::string_view bytes);

/// What the library says is wrong, on one line, without its own error number and position.
std::string cause_of(const Json::exception& error);

} // namespace assay

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& stored, const std::optional<Value>& value) {
    stored = value ? json(*value) : json();
  }
  static void from_json(const json& stored, std::optional<Value>& value) {
    value = stored.is_null() ? std::nullopt : std::optional(stored.get<Value>());
  }
};
