// The Test Anything Protocol. Indented lines belong to subtests, which their parents sum up.
#include "frameworks/framework.h"
#include "support/text.h"

namespace assay {
namespace {

/// `rest` follows "ok" or "not ok": ` 3 - name # SKIP reason`.
CaseResult case_in(std::string_view rest, bool passed, std::size_t number) {
  const std::size_t hash = std::min(rest.find(" #"), rest.size());
  const std::string directive = to_lower(trim(rest.substr(std::min(hash + 2, rest.size()))));
  std::string_view name = rest.substr(0, hash);
  name.remove_prefix(std::min(name.find_first_not_of(" 0123456789"), name.size()));
  name = trim(name.starts_with('-') ? name.substr(1) : name);
  CaseResult result{name.empty() ? std::to_string(number) : std::string(name)};
  if (directive.starts_with("skip")) {
    result.outcome = CaseOutcome::skipped;
  } else if (!passed && !directive.starts_with("todo")) {
    result.outcome = CaseOutcome::failed;
  }
  return result;
}

std::optional<CaseReport> read(std::string_view text, const fs::path& /*folder*/) {
  CaseReport report;
  std::optional<long long> planned;
  bool is_numbered = false;
  bool bailed_out = false;
  for (const std::string_view line : split_lines(text)) {
    const bool passed = line == "ok" || line.starts_with("ok ");
    if (passed || line == "not ok" || line.starts_with("not ok ")) {
      const std::string_view rest = line.substr(passed ? 2 : 6);
      is_numbered = is_numbered || rest == " 1" || rest.starts_with(" 1 ");
      report.cases.push_back(case_in(rest, passed, report.cases.size() + 1));
    } else if (line.starts_with("1..")) {
      if (const auto count = parse_integer(line.substr(3, line.find(' ') - 3))) {
        planned = planned.value_or(0) + *count; // A script may run several programs.
      }
    }
    bailed_out = bailed_out || line.starts_with("Bail out!");
  }
  if (!planned && !is_numbered) {
    return std::nullopt;
  }
  report.complete = !bailed_out && planned == static_cast<long long>(report.cases.size());
  report.announces_none = planned == 0;
  return report;
}

} // namespace

const ResultReader frameworks::tap{"TAP", read};

} // namespace assay
