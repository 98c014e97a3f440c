#include "support/json.h"

#include "support/error.h"
#include "support/text.h"

namespace assay {

std::string to_text(const OrderedJson& value) {
  return value.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

std::string line_of(const OrderedJson& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

void check_head(const Json& head, const std::string& file, const std::string& noun, int newest) {
  const Json version = head.is_object() ? head.value("assay_" + noun, Json()) : Json();
  if (!version.is_number_unsigned()) {
    throw bad_input(
        "{}:1: this is not a {} of assay's. It has been left untouched; name another file.", file,
        noun);
  }
  if (version > newest) {
    throw bad_input("{} was written by a newer assay: its format is version {}, and this assay "
                    "reads up to {}.\nIt has been left untouched. Upgrade assay.",
                    file, version.dump(), newest);
  }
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
