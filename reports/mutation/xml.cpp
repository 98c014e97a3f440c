#include "reports/mutation/xml.h"

#include "support/text.h"

#include <sstream>

namespace assay {

std::string xml_text(std::string_view text) {
  return replace_all(replace_all(printable(valid_utf8(text)), "\uFFFE", "\uFFFD"), "\uFFFF",
                     "\uFFFD");
}

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = xml_text(value).c_str();
}

pugi::xml_node add_root(pugi::xml_document& document, const char* name) {
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set_attribute(declaration, "version", "1.0");
  set_attribute(declaration, "encoding", "UTF-8");
  return document.append_child(name);
}

std::string xml_of(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

} // namespace assay
