#include "reports/figures.h"

#include "support/text.h"

#include <fmt/format.h>

namespace assay {

std::string format_percent(Ratio ratio) {
  const std::optional<double> percent = ratio.rounded_percent();
  return percent ? fmt::format("{:.1f}%", *percent) : "-";
}

std::string format_part(Ratio ratio) {
  return fmt::format("{} of {}", with_commas(ratio.part), with_commas(ratio.total));
}

std::string format_change(Ratio before, Ratio after) {
  const std::optional<double> then = before.rounded_percent();
  const std::optional<double> now = after.rounded_percent();
  return then && now ? fmt::format("{:+.1f}", *now - *then) : "";
}

} // namespace assay
