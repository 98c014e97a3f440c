// The Test Anything Protocol. Indented lines belong to subtests, which their parents sum up.
#include "frameworks/framework.h"
#include "support/text.h"

#include <algorithm>
#include <set>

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

class TapReader {
public:
  void take(std::string_view line) {
    if (line == "ok" || line.starts_with("ok ")) {
      take_result(line.substr(2), true);
    } else if (line == "not ok" || line.starts_with("not ok ")) {
      take_result(line.substr(6), false);
    } else if (line.starts_with("1..")) {
      take_plan(parse_integer(line.substr(3, line.find(' ') - 3)));
    } else if (line.starts_with("Bail out!")) {
      is_broken_ = true;
    }
  }

  std::optional<CaseReport> finish() {
    if (!planned_ && !is_numbered_) {
      return std::nullopt;
    }
    report_.complete = !is_broken_ && planned_ == static_cast<long long>(report_.cases.size());
    report_.announces_none = planned_ == 0;
    return std::move(report_);
  }

private:
  void take_result(std::string_view rest, bool passed) {
    const auto number = parse_integer(trim(rest.substr(0, rest.find(' ', 1))));
    is_numbered_ = is_numbered_ || number == 1;
    is_broken_ = is_broken_ || (number && !numbers_.insert(*number).second);
    report_.cases.push_back(case_in(rest, passed, report_.cases.size() + 1));
  }

  /// A script may run several programs, each with a plan and numbers of its own.
  void take_plan(std::optional<long long> count) {
    if (count) {
      planned_ = planned_.value_or(0) + *count;
      numbers_.clear();
    }
  }

  CaseReport report_;
  std::optional<long long> planned_;
  std::set<long long> numbers_;
  bool is_numbered_ = false;
  bool is_broken_ = false;
};

std::optional<CaseReport> read(std::string_view text, const fs::path& /*folder*/) {
  if (contains(text, " wallclock secs")) { // Perl's `prove` has read it, and adds lines of its own.
    return std::nullopt;
  }
  TapReader reader;
  for (const std::string_view line : split_lines(text)) {
    reader.take(line);
  }
  return reader.finish();
}

} // namespace

const ResultReader frameworks::tap{"TAP", read};

} // namespace assay
