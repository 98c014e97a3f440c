// A long list takes ten times as much memory in a `Json` as in CBOR. This packs it item by item, to
// what `unpack` reads as any other list.
#pragma once

#include "support/json.h"

namespace assay {

/// Stands in for the list in a `Json` that goes to `pack_with_lists`.
template <typename Item>
Json packed_list(const std::vector<Item>& items) {
  std::vector<std::uint8_t> bytes;
  for (const Item& item : items) {
    Json::to_cbor(item, bytes);
  }
  return Json::binary(std::move(bytes));
}

/// Like `pack`, for a value with packed lists among its members or theirs.
std::string pack_with_lists(const Json& value);

} // namespace assay
