// A node is a text; or [NAME, ATTRIBUTES, CHILD…]; or [[N, I]], which is node I of the snapshot
// that came N before.
#include "trace/page_text.h"

#include "support/text.h"

#include <algorithm>
#include <set>

namespace assay::trace {
namespace {

bool is_reference(const Json& node) {
  return node.is_array() && node.at(0).is_array();
}

void list_nodes(const Json& node, std::vector<const Json*>& nodes) {
  if (!is_reference(node)) {
    for (std::size_t child = 2; node.is_array() && child < node.size(); ++child) {
      list_nodes(node[child], nodes);
    }
    nodes.push_back(&node);
  }
}

/// Style sheets are not applied.
bool is_hidden(const std::string& tag, const Json& attributes) {
  static const std::set<std::string> unseen{"style", "script", "noscript", "datalist"};
  const std::string style = replace_all(to_lower(attributes.value("style", "")), " ", "");
  return unseen.contains(tag) || attributes.contains("hidden") ||
         attributes.value("type", "") == "hidden" || contains(style, "display:none") ||
         contains(style, "visibility:hidden") ||
         (tag == "dialog" && !attributes.contains("open")) ||
         (tag == "template" && !attributes.contains("__playwright_shadow_root_")) ||
         (tag == "option" && attributes.value("__playwright_selected_", "") == "false");
}

/// What stands before and after an element's children.
std::pair<std::string, std::string> marks_of(const std::string& tag, const Json& attributes) {
  static const std::set<std::string> inline_tags{"a",      "abbr",  "b",    "code",  "em",
                                                 "i",      "label", "mark", "small", "span",
                                                 "strong", "sub",   "sup",  "time",  "u"};
  if (attributes.contains("__playwright_checked_")) {
    return {attributes["__playwright_checked_"] == "true" ? " [x] " : " [ ] ", ""};
  }
  if (tag == "input" || tag == "textarea" || tag == "button" || tag == "select" || tag == "img") {
    return {" [" + attributes.value("__playwright_value_", attributes.value("alt", "")),
            attributes.contains("disabled") ? ", disabled] " : "] "};
  }
  const char* mark = inline_tags.contains(tag) ? "" : "\n";
  return {mark, mark};
}

} // namespace

std::string PageText::read(Json html) {
  Snapshot& snapshot = snapshots_.emplace_back();
  snapshot.html = std::move(html);
  list_nodes(snapshot.html, snapshot.nodes);
  text_.clear();
  visits_ = 0;
  write(snapshot.html, snapshots_.size() - 1, 0);
  return text_;
}

void PageText::write(const Json& node, std::size_t snapshot, std::size_t depth) {
  constexpr std::size_t deepest = 2000;
  constexpr std::size_t most_visits = 5'000'000;
  constexpr std::size_t longest = 64 << 20;
  if (depth > deepest || ++visits_ > most_visits || text_.size() > longest) {
    throw std::length_error("the page is too large or too deeply nested");
  }
  if (node.is_string()) {
    text_ += replace_all(node.get_ref<const std::string&>(), "\n", " ");
  } else if (is_reference(node)) {
    const std::size_t earlier = snapshot - node[0].at(0).get<std::size_t>();
    // A trace that began in the middle of a page's life may lack the earlier one.
    if (earlier < snapshot) {
      write(*snapshots_[earlier].nodes.at(node[0].at(1)), earlier, depth + 1);
    }
  } else {
    static const Json none = Json::object();
    const std::string tag = to_lower(node.at(0).get<std::string>());
    const Json& attributes = node.size() > 1 ? node[1] : none;
    if (!is_hidden(tag, attributes)) {
      const auto [before, after] = marks_of(tag, attributes);
      text_ += before;
      for (std::size_t child = 2; child < node.size(); ++child) {
        write(node[child], snapshot, depth + 1);
      }
      text_ += after;
    }
  }
}

} // namespace assay::trace
