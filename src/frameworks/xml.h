#pragma once

#include "frameworks/framework.h"
#include "support/text.h"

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
    // Without recursion, since a test can print tags of any depth.
    for (pugi::xml_node node = document_; !node.empty();) {
      if (node.name() == name) {
        found.push_back(node);
      } else if (!node.first_child().empty()) {
        node = node.first_child();
        continue;
      }
      while (!node.empty() && node.next_sibling().empty()) {
        node = node.parent();
      }
      node = node.next_sibling();
    }
    return found;
  }

private:
  pugi::xml_document document_;
  bool whole_;
};

/// What failed first in a `TestCase` of Catch2 or doctest.
inline std::string failure_in(pugi::xml_node test) {
  const pugi::xml_node check = test.select_node(".//Expression[@success='false']").node();
  const bool was_cut_short = !(check.empty() ? test : check)
                                  .select_node(".//Exception | .//FatalErrorCondition")
                                  .node()
                                  .empty();
  const bool expected_to_throw = contains(check.attribute("type").value(), "THROW");
  return was_cut_short && !expected_to_throw ? escaped_exception
                                             : std::string(trim(check.child_value("Original")));
}

} // namespace assay
