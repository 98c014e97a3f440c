// Workflow commands, which GitHub Actions shows as annotations on a pull request.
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
  std::string text;
  for (const Finding& finding : review.findings_to_show()) {
    const Mutant& mutant = finding.lead().mutant;
    text += fmt::format(
        "::{} file={},line={},col={},title={}::{}\n",
        mutant.evidence == "empirical" ? "error" : "warning",
        as_property(review.path_in_checkout + mutant.file), mutant.line, mutant.column,
        as_property(fmt::format("Undetected mutant {} ({})", mutant.id, kind_of(mutant))),
        as_data(remarks.describe(finding) + "\n" +
                reproduce_command(mutant, review.result.suites)));
  }
  return text + fmt::format("::notice title=assay::{}\n", as_data(join(summary_of(review), "\n")));
}

} // namespace assay
