#pragma once

#include <pugixml.hpp>

#include <string_view>
#include <vector>

namespace assay {

/// A report that a crash cut short is read as far as it goes.
class XmlReport {
public:
  explicit XmlReport(std::string_view text)
      : whole_(document_.load_buffer(text.data(), text.size(), pugi::parse_default,
                                     pugi::encoding_utf8)) {}

  bool is_whole() const { return whole_; }
  pugi::xml_node root() const { return document_.document_element(); }

  /// Every element of that name, in order, but for those inside one another.
  std::vector<pugi::xml_node> all(std::string_view name) const {
    std::vector<pugi::xml_node> found;
    collect(document_, name, found);
    return found;
  }

private:
  static void collect(pugi::xml_node parent, std::string_view name,
                      std::vector<pugi::xml_node>& found) {
    for (const pugi::xml_node child : parent.children()) {
      if (child.name() == name) {
        found.push_back(child);
      } else {
        collect(child, name, found);
      }
    }
  }

  pugi::xml_document document_;
  bool whole_;
};

} // namespace assay
