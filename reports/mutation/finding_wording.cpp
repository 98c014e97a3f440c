#include "reports/mutation/finding_wording.h"

#include "reports/mutation/wording.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

std::string describe_memory(const Finding& finding) {
  const std::size_t count = finding.mutants.size();
  if (finding.gap == Gap::sanitizer_catches) {
    return fmt::format("{} would be caught by your present tests under -fsanitize={}",
                       count_of(count, "survivor"), finding.lead().sanitized->sanitizer);
  }
  if (finding.gap == Gap::sanitizer_may_catch) {
    return fmt::format("{} may leak or overrun memory, which takes -fsanitize=address and no "
                       "assertion; 'assay run --sanitize' checks that",
                       count_of(count, "survivor"));
  }
  return fmt::format("{} can differ only if an allocation fails: add a test that makes one fail",
                     count_of(count, "mutant"));
}

} // namespace

std::string describe_gap(const Finding& finding) {
  if (finding.is_about_memory()) {
    return describe_memory(finding);
  }
  const MutantResult& lead = finding.lead();
  if (finding.gap == Gap::failure_ignored) {
    return fmt::format(
        "the tests print a failure for {}, and exit with 0 all the same: return their "
        "result from main",
        count_of(finding.mutants.size(), "survivor"));
  }
  if (!lead.verdict.reason.empty()) {
    return why_undetected(lead);
  }
  const std::string tests = count_of(lead.exposure.reached_by.size(), "test");
  switch (finding.gap) {
  case Gap::function_not_run:
    return "no test calls this function: add a test";
  case Gap::lines_not_run:
    return "no test runs this code: add an input that leads here";
  case Gap::function_unchecked:
    return "tests run this function, and its whole body can go unnoticed: check what it does";
  case Gap::branch_not_taken:
    return fmt::format(
        "reached by {}, and never {}: add an input for which it is, if there can be one", tests,
        forced_value(lead.mutant) == true ? "false" : "true");
  case Gap::branch_unchecked:
    return "tests take this branch, and pass just as well if it is skipped: check what it does";
  case Gap::branch_redundant:
    return "tests check this branch, and get the same without it: unless it is only a fast path, "
           "add an input that needs it";
  default:
    return why_undetected(lead);
  }
}

std::string describe_extent(const Finding& finding) {
  const std::size_t distinct = finding.count_distinct();
  if (distinct < 2 || finding.gap >= Gap::failure_ignored) {
    return "";
  }
  const auto [first, last] = std::ranges::minmax(
      finding.mutants, {}, [](const MutantResult* one) { return one->mutant.line; });
  return fmt::format("{} survive {}", count_of(distinct, "different mutant"),
                     first->mutant.line == last->mutant.line
                         ? "on this line"
                         : fmt::format("on lines {} to {}", first->mutant.line, last->mutant.line));
}

std::size_t count_mutants(const std::vector<Finding>& findings) {
  std::size_t count = 0;
  for (const Finding& finding : findings) {
    count += finding.mutants.size();
  }
  return count;
}

} // namespace assay
