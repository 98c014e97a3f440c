#include "reports/markup.h"

#include "support/text.h"

#include <fmt/format.h>

namespace assay {

namespace embedded {
std::string_view html_colours();
std::string_view static_style();
std::string_view static_frame();
} // namespace embedded

Markup::Markup(std::string_view text) {
  for (const char letter : valid_utf8(printable(text))) {
    html_ += contains("&<>\"'", {&letter, 1}) ? fmt::format("&#{};", int{letter})
                                              : std::string(1, letter);
  }
}

Markup::Markup(std::string_view tag, const Attributes& attributes, const Markup& content) {
  html_ = fmt::format("<{}", tag);
  for (const auto& [name, value] : attributes) {
    html_ += fmt::format(" {}=\"{}\"", name, Markup(value).html_);
  }
  html_ += tag == "img" ? ">" : fmt::format(">{}</{}>", content.html_, tag);
}

Markup markup_of(const Table& table, const std::vector<std::string>& classes) {
  const auto cells_of = [&](std::size_t row) {
    Markup cells;
    for (const std::string& cell : table[row]) {
      cells += Markup(row == 0 ? "th" : "td", {}, cell);
    }
    return cells;
  };
  Markup body;
  for (std::size_t row = 1; row < table.size(); ++row) {
    body += Markup("tr", {{"class", classes.empty() ? "" : classes[row - 1]}}, cells_of(row));
  }
  const Markup head("thead", {}, Markup("tr", {}, cells_of(0)));
  return {"div",
          {{"class", "scroll"}, {"tabindex", "0"}},
          Markup("table", {}, head + Markup("tbody", {}, body))};
}

Markup section(std::string_view title, const Markup& content) {
  return {"section", {}, Markup("h2", {}, title) + content};
}

std::string pixels(double value) {
  return fmt::format("{:.1f}", value);
}

std::string static_page(std::string_view title, const Markup& body) {
  return fmt::format(fmt::runtime(embedded::static_frame()),
                     fmt::arg("title", Markup(title).html()),
                     fmt::arg("style", fmt::format("<style>{}{}</style>", embedded::html_colours(),
                                                   embedded::static_style())),
                     fmt::arg("body", body.html()));
}

} // namespace assay
