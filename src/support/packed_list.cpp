#include "support/packed_list.h"

namespace assay {
namespace {

void append(const Json& value, std::string& bytes) {
  // CBOR's lists and maps of indefinite length.
  constexpr char list_start = '\x9F';
  constexpr char map_start = '\xBF';
  constexpr char end = '\xFF';
  if (value.is_binary()) {
    bytes.push_back(list_start);
    bytes.append(value.get_binary().begin(), value.get_binary().end()).push_back(end);
  } else if (value.is_object()) {
    bytes.push_back(map_start);
    for (const auto& [key, member] : value.items()) {
      bytes += pack(key);
      append(member, bytes);
    }
    bytes.push_back(end);
  } else {
    bytes += pack(value);
  }
}

} // namespace

std::string pack_with_lists(const Json& value) {
  std::string bytes;
  append(value, bytes);
  return bytes;
}

} // namespace assay
