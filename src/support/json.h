// JSON for people and scripts, and CBOR for assay itself: source text and file names need not be
// UTF-8, and CBOR keeps their bytes.
#pragma once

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

std::string pack(const Json& value);
/// A value for which `is_discarded()` holds, if `bytes` are not CBOR.
Json unpack(std::string_view bytes);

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

/// Makes a struct convertible to and from `Json`. A missing member keeps its default, so that a
/// newer assay reads what an older one stored.
#define ASSAY_SERIALIZABLE(...) NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(__VA_ARGS__)
