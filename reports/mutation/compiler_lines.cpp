// `file:line:column: warning: …`, which editors jump to.
#include "reports/mutation/formats.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/wording.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {

std::string render_compiler_lines(const Review& review) {
  const Remarks remarks(review);
  std::string text;
  for (const Finding& finding : review.findings_to_show()) {
    const Mutant& mutant = finding.lead().mutant;
    text += on_one_line(fmt::format("{}:{}:{}: warning: {} [{}]", mutant.file, mutant.line,
                                    mutant.column, remarks.describe(finding), mutant.id)) +
            "\n";
  }
  for (const std::string& line : summary_of(review)) {
    text += "assay: " + on_one_line(line) + "\n";
  }
  return text;
}

} // namespace assay
