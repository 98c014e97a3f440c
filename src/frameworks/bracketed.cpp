// The console format of CMocka and of GoogleTest: `[ RUN      ] name`, then `[       OK ] name`.
#include "frameworks/framework.h"
#include "support/text.h"

#include <array>
#include <utility>

namespace assay {
namespace {

/// What follows the tag. A test's own output may come before it on the line.
std::optional<std::string_view> after(std::string_view tag, std::string_view line) {
  const std::size_t at = line.find(tag);
  return at == std::string_view::npos ? std::nullopt
                                      : std::optional(trim(line.substr(at + tag.size())));
}

std::optional<CaseOutcome> outcome_in(std::string_view line, const std::string& running) {
  constexpr std::array tags{std::pair("[       OK ]", CaseOutcome::passed),
                            std::pair("[  SKIPPED ]", CaseOutcome::skipped),
                            std::pair("[  FAILED  ]", CaseOutcome::failed),
                            std::pair("[  ERROR   ]", CaseOutcome::failed)};
  for (const auto& [tag, outcome] : tags) {
    if (after(tag, line).value_or("").starts_with(running)) {
      return outcome;
    }
  }
  return std::nullopt;
}

std::optional<CaseReport> read(std::string_view text, const fs::path& /*folder*/) {
  if (!contains(text, "[==========]")) {
    return std::nullopt;
  }
  CaseReport report;
  int open_groups = 0;
  for (const std::string_view line : split_lines(text)) {
    if (const auto banner = after("[==========]", line)) {
      open_groups += contains(*banner, "Running ") ? 1 : -1;
    } else if (const auto name = after("[ RUN      ]", line)) {
      report.unfinished = *name;
    } else if (const auto disabled = after("[ DISABLED ]", line)) {
      report.cases.push_back({std::string(*disabled), CaseOutcome::disabled});
    } else if (const auto outcome =
                   report.unfinished.empty() ? std::nullopt : outcome_in(line, report.unfinished)) {
      report.cases.push_back({std::exchange(report.unfinished, ""), *outcome});
    }
  }
  report.complete = open_groups <= 0;
  report.announces_none = report.cases.empty() && contains(text, "Running 0 test");
  return report;
}

} // namespace

const ResultReader frameworks::bracketed{"CMocka or GoogleTest", read, "_cmocka_run_group_tests"};

} // namespace assay
