#include "support/json.h"

#include "support/text.h"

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

std::string cause_of(const Json::exception& error) {
  const std::string_view message = error.what();
  const std::size_t dash = message.find(" - ");
  const std::string_view cause =
      message.substr(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
  return in_brief(cause.substr(0, cause.find("; last read")), 160);
}

} // namespace assay
