// Workflow commands, which GitHub Actions shows as annotations on a pull request.
#include "reports/mutation/finding_wording.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/wording.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

std::string as_data(std::string_view text) {
  return replace_all(replace_all(printable(valid_utf8(text)), "%", "%25"), "\n", "%0A");
}

std::string as_property(std::string_view text) {
  return replace_all(replace_all(as_data(text), ":", "%3A"), ",", "%2C");
}

} // namespace

std::string render_github(const Review& review) {
  const Remarks remarks(review);
  constexpr std::size_t most_of_a_level = 10; // In one step. GitHub drops the rest without a word.
  std::map<std::string_view, std::size_t> asked;
  std::size_t annotated = 0;
  std::string text;
  for (const Finding& finding : review.findings_to_show()) {
    const Mutant& mutant = finding.lead().mutant;
    const char* level = severity_of(finding.lead()) == Severity::real_defect ? "error" : "warning";
    if (++asked[level] > most_of_a_level) {
      continue;
    }
    annotated += finding.mutants.size();
    text += fmt::format(
        "::{} file={},line={},col={},title={}::{}\n", level,
        as_property(review.path_in_checkout + mutant.file), mutant.line, mutant.column,
        as_property(fmt::format("Undetected mutant {} ({})", mutant.id, kind_of(mutant))),
        as_data(remarks.describe(finding) + "\n" +
                reproduce_command(mutant, review.result.suites)));
  }
  std::vector<std::string> summary = summary_of(review);
  if (const std::size_t left_out = count_mutants(review.findings) - annotated; left_out > 0) {
    summary.push_back(fmt::format("Without an annotation: {}. GitHub shows {} warnings of a step.",
                                  count_of(left_out, "undetected mutant"), most_of_a_level));
  }
  return text + fmt::format("::notice title=assay::{}\n", as_data(join(summary, "\n")));
}

} // namespace assay
