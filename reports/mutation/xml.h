// Puts any text into an XML document, so that the document stays well formed.
#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>

namespace assay {

/// XML cannot hold most control characters, U+FFFE or U+FFFF, even escaped.
std::string xml_text(std::string_view text);
void set_attribute(pugi::xml_node node, const char* name, std::string_view value);

/// Starts an empty document with its declaration, and returns its root.
pugi::xml_node add_root(pugi::xml_document& document, const char* name);
std::string xml_of(const pugi::xml_document& document);

} // namespace assay
