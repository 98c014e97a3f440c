// Unity: `file:line:name:PASS` for each case, and then `3 Tests 0 Failures 1 Ignored`. Its
// cases are chosen by src/runtime/cases/unity.c.
#include "frameworks/case_log.h"
#include "support/glob.h"
#include "support/regex.h"
#include "support/text.h"

#include <algorithm>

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

/// `skipped.message` is the line that Unity has printed.
bool is_disabled(const CaseResult& skipped, const fs::path& folder) {
  const std::vector<std::string_view> fields = split(skipped.message, ':');
  const auto word = std::ranges::find(fields, "IGNORE");
  return word != fields.end() && word - fields.begin() >= 3 &&
         is_switched_off(folder / word[-3],
                         static_cast<std::size_t>(parse_integer(word[-2]).value_or(0)));
}

std::optional<CaseResult> case_in(std::string_view line) {
  const std::vector<std::string_view> fields = split(line, ':');
  for (std::size_t i = 3; i < fields.size(); ++i) {
    // With `-v`, a fixture's name comes first.
    const std::string name(fields[i - 1].empty() ? line.substr(0, line.find(')') + 1)
                                                 : fields[i - 1]);
    if (parse_integer(fields[i - 2]) && any_name_matches({"PASS", "FAIL", "IGNORE"}, fields[i])) {
      return CaseResult{name,
                        fields[i] == "PASS"   ? CaseOutcome::passed
                        : fields[i] == "FAIL" ? CaseOutcome::failed
                                              : CaseOutcome::skipped,
                        std::string(line)};
    }
  }
  return std::nullopt;
}

bool is_summary(std::string_view line) {
  return contains(line, " Tests ") && name_matches("* Tests * Failures * Ignored", trim(line));
}

CaseReport printed_results(std::string_view output) {
  static const Regex colour = search_for(R"(\e\[\d+m)");
  CaseReport report;
  const std::string text = colour.replace(output, [](const std::string& /*code*/) { return ""; });
  for (const std::string_view line : split_lines(text)) {
    if (is_summary(line)) {
      report.complete = true;
      report.announces_none = report.cases.empty() && line.starts_with("0 Tests");
    } else if (auto result = case_in(line)) {
      report.cases.push_back(std::move(*result));
      report.complete = false;
    }
  }
  return report;
}

std::optional<CaseReport> read(std::string_view text, const fs::path& folder) {
  CaseReport report = printed_results(text);
  for (CaseResult& one : report.cases) {
    if (one.outcome == CaseOutcome::skipped) {
      one = {one.name, is_disabled(one, folder) ? CaseOutcome::disabled : CaseOutcome::skipped};
    }
  }
  return report.complete || !report.cases.empty() ? std::optional(report) : std::nullopt;
}

bool is_in(std::string_view binary) {
  return contains(binary, "__wrap_UnityDefaultTestRun") && contains(binary, "UnityEnd");
}

/// A case that runs in a listing is one that cannot be left out.
std::optional<std::vector<ListedCase>> read_list(const Arguments& kept, std::string_view output,
                                                 std::string_view log) {
  const CaseReport printed = printed_results(output);
  const bool has_only_skips = std::ranges::all_of(
      printed.cases, [](const CaseResult& one) { return one.outcome == CaseOutcome::skipped; });
  return printed.complete && has_only_skips ? read_logged_list(kept, output, log) : std::nullopt;
}

/// The log says which cases ran, as a fixture does not. The output says which failed or skipped.
CaseReport read_report(std::string_view output, std::string_view log) {
  CaseReport report = read_logged_report(output, log);
  CaseReport printed = printed_results(output);
  report.complete = printed.complete && report.unfinished.empty();
  std::ranges::move(printed.cases, std::back_inserter(report.cases));
  return report;
}

} // namespace

const ResultReader frameworks::unity_output{"Unity", read, "UnityEnd"};

const Framework frameworks::unity{.name = "Unity",
                                  .is_in = is_in,
                                  .sort_arguments = keep_all_arguments,
                                  .read_list = read_list,
                                  .read_report = read_report,
                                  .is_asked_by_file = true,
                                  .is_disabled = is_disabled};

} // namespace assay
