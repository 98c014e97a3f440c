// The summary of `make check` in an Automake project.
#include "frameworks/framework.h"
#include "support/text.h"

#include <array>

namespace assay {
namespace {

std::optional<CaseReport> read(std::string_view text, const fs::path& /*folder*/) {
  constexpr std::array tags{
      std::pair("PASS", CaseOutcome::passed),  std::pair("XFAIL", CaseOutcome::passed),
      std::pair("SKIP", CaseOutcome::skipped), std::pair("FAIL", CaseOutcome::failed),
      std::pair("XPASS", CaseOutcome::failed), std::pair("ERROR", CaseOutcome::failed)};
  if (!contains(text, "\n# TOTAL: ")) {
    return std::nullopt;
  }
  CaseReport report{.complete = true};
  for (const std::string_view line : split_lines(text)) {
    const std::size_t colon = line.find(": ");
    for (const auto& [tag, outcome] : tags) {
      if (colon != std::string_view::npos && line.substr(0, colon) == tag) {
        report.cases.push_back({std::string(line.substr(colon + 2)), outcome});
      }
    }
  }
  report.announces_none = report.cases.empty();
  return report;
}

} // namespace

const ResultReader frameworks::automake{"Automake", read};

} // namespace assay
