#include "support/json.h"

namespace assay {

std::string to_text(const OrderedJson& value) {
  return value.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

std::string pack(const Json& value) {
  std::string bytes;
  Json::to_cbor(value, bytes);
  return bytes;
}

Json unpack(std::string_view bytes) {
  return Json::from_cbor(bytes, /*strict=*/true, /*allow_exceptions=*/false);
}

} // namespace assay
