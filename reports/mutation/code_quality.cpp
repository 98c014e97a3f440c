// GitLab's Code Quality report, which a merge request shows: an entry for each finding.
#include "reports/mutation/formats.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/wording.h"
#include "support/json.h"

#include <array>

namespace assay {

std::string render_code_quality(const Review& review) {
  const Remarks remarks(review);
  constexpr std::array severities{"critical", "major", "minor"};
  OrderedJson entries = OrderedJson::array();
  for (const Finding& finding : review.findings) {
    const Mutant& mutant = finding.lead().mutant;
    const std::string path = review.path_in_checkout + mutant.file;
    entries.push_back(
        {{"description", remarks.describe_with_command(finding)},
         {"check_name", "assay/" + std::string(kind_of(mutant))},
         // GitLab shows one entry for each fingerprint, and two projects can share an id.
         {"fingerprint", review.path_in_checkout + mutant.id},
         {"severity", level_of(finding.lead(), severities)},
         {"location", {{"path", path}, {"lines", {{"begin", mutant.line}}}}}});
  }
  return to_text(entries);
}

} // namespace assay
