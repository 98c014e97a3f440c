// Check, with src/runtime/cases/check.c. A result is `file:line:P:group:test:turn: message`.
#include "frameworks/case_log.h"
#include "support/regex.h"
#include "support/text.h"

namespace assay {
namespace {

bool is_in(std::string_view binary) {
  return contains(binary, "__wrap__tcase_add_test");
}

std::optional<CaseResult> case_in(std::string_view line) {
  // `S` is a failure in a fixture. The name of a group may hold anything.
  static const Regex result = search_for(R"(:-?\d+:([PFES]:.*?:\w+:\d+: .*))");
  static const Regex name = search_for(R"(:(\w+):\d+: )");
  static const Regex message = search_for(R"(:\w+:\d+: (.*))");
  const std::optional<std::string> found = result.find(line);
  if (!found) {
    return std::nullopt;
  }
  return CaseResult{name.find(*found).value_or(""),
                    found->starts_with('P') ? CaseOutcome::passed : CaseOutcome::failed,
                    message.find(*found).value_or("")};
}

CaseReport read_report(std::string_view output, std::string_view /*log*/) {
  CaseReport report{.complete = contains(output, "%: Checks: ")};
  for (const std::string_view line : split_lines(output)) {
    if (std::optional<CaseResult> result = case_in(line)) {
      report.cases.push_back(std::move(*result));
    }
  }
  return report;
}

std::optional<std::vector<ListedCase>> read_list(const Arguments& /*kept*/, std::string_view output,
                                                 std::string_view log) {
  return list_of_rehearsal(read_report(output, log), log);
}

} // namespace

const Framework frameworks::check{.name = "Check",
                                  .is_in = is_in,
                                  .sort_arguments = keep_all_arguments,
                                  .read_list = read_list,
                                  .read_report = read_report,
                                  .is_asked_by_file = true};

} // namespace assay
