// GitLab's Code Quality report, which a merge request shows: an entry for each finding.
#include "reports/mutation/formats.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/wording.h"
#include "support/json.h"

namespace assay {
namespace {

const char* code_quality_severity(const MutantResult& one) {
  if (one.mutant.evidence == "empirical") {
    return "critical";
  }
  return one.status() == Status::survived ? "major" : "minor";
}

} // namespace

std::string render_code_quality(const Review& review) {
  const Remarks remarks(review);
  OrderedJson entries = OrderedJson::array();
  for (const Finding& finding : review.findings) {
    const Mutant& mutant = finding.lead().mutant;
    const std::string path = review.path_in_checkout + mutant.file;
    entries.push_back(
        {{"description", remarks.describe(finding) +
                             " To see it: " + reproduce_command(mutant, review.result.suites)},
         {"check_name", "assay/" + std::string(kind_of(mutant))},
         // GitLab shows one entry for each fingerprint, and two projects can share an id.
         {"fingerprint", review.path_in_checkout + mutant.id},
         {"severity", code_quality_severity(finding.lead())},
         {"location", {{"path", path}, {"lines", {{"begin", mutant.line}}}}}});
  }
  return to_text(entries);
}

} // namespace assay
