// Unity: `file:line:name:PASS` for each case, and then `3 Tests 0 Failures 1 Ignored`.
#include "frameworks/framework.h"
#include "support/glob.h"
#include "support/text.h"

namespace assay {
namespace {

/// A bare `TEST_IGNORE();` that opens its function is how Unity spells `DISABLED_`: the test never
/// runs, on any machine. Any other is a skip.
bool is_switched_off(const fs::path& file, std::size_t line_number) {
  // The name comes from a test's output. To read a pipe or a device could take for ever.
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
    return false;
  }
  const std::string text = try_read_file(file).value_or("");
  const std::vector<std::string_view> lines = split_lines(text);
  if (line_number < 2 || line_number > lines.size() ||
      trim(lines[line_number - 1]) != "TEST_IGNORE();") {
    return false;
  }
  const std::string_view above = lines[line_number - 2];
  return above == "{" || name_matches("*void *(*)*{", trim(above));
}

std::optional<CaseResult> case_in(std::string_view line, const fs::path& folder) {
  const std::vector<std::string_view> fields = split(line, ':');
  for (std::size_t i = 3; i < fields.size(); ++i) {
    const auto line_number = parse_integer(fields[i - 2]);
    const std::string name(fields[i - 1]);
    if (line_number && (fields[i] == "PASS" || fields[i] == "FAIL")) {
      return CaseResult{name, fields[i] == "PASS" ? CaseOutcome::passed : CaseOutcome::failed,
                        std::string(line)};
    }
    if (line_number && fields[i] == "IGNORE") {
      const bool is_off =
          is_switched_off(folder / fields[i - 3], static_cast<std::size_t>(*line_number));
      return CaseResult{name, is_off ? CaseOutcome::disabled : CaseOutcome::skipped};
    }
  }
  return std::nullopt;
}

std::optional<CaseReport> read(std::string_view text, const fs::path& folder) {
  CaseReport report;
  for (const std::string_view line : split_lines(text)) {
    if (contains(line, " Tests ") && name_matches("* Tests * Failures * Ignored", trim(line))) {
      report.complete = true;
      report.announces_none = report.cases.empty() && line.starts_with("0 Tests");
    } else if (auto result = case_in(line, folder)) {
      report.cases.push_back(std::move(*result));
      report.complete = false;
    }
  }
  return report.complete || !report.cases.empty() ? std::optional(report) : std::nullopt;
}

} // namespace

const ResultReader frameworks::unity{"Unity", read, "UnityEnd"};

} // namespace assay
