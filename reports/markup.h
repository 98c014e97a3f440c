// HTML and SVG for the pages that have no script. Text can get into one only escaped.
#pragma once

#include "reports/table.h"

namespace assay {

class Markup {
public:
  using Attributes = std::vector<std::pair<std::string, std::string>>;

  Markup() = default;
  explicit Markup(std::string_view text);
  Markup(std::string_view tag, const Attributes& attributes, const Markup& content = {});
  Markup(std::string_view tag, const Attributes& attributes, std::string_view text)
      : Markup(tag, attributes, Markup(text)) {}

  Markup& operator+=(const Markup& more) {
    html_ += more.html_;
    return *this;
  }
  friend Markup operator+(Markup first, const Markup& second) { return first += second; }
  const std::string& html() const { return html_; }

private:
  std::string html_;
};

/// `classes` has one for each row after the head, or is empty.
Markup markup_of(const Table& table, const std::vector<std::string>& classes = {});
Markup section(std::string_view title, const Markup& content);

/// A coordinate in an SVG.
std::string pixels(double value);

/// One file that needs no network.
std::string static_page(std::string_view title, const Markup& body);

} // namespace assay
