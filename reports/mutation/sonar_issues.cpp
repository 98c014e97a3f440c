// SonarQube's generic issue format, as it is from version 10.3: an issue for each finding.
#include "reports/mutation/formats.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/wording.h"
#include "support/json.h"

#include <fmt/format.h>

namespace assay {
namespace {

/// Only a rule can have a severity, so there is one for each.
struct SonarRule {
  const char* id;
  const char* name;
  const char* severity;
};

constexpr SonarRule defect_rule{"undetected-defect", "The tests miss a real defect", "HIGH"};
constexpr SonarRule survivor_rule{"surviving-mutant", "The tests miss a changed line", "MEDIUM"};
constexpr SonarRule unreached_rule{"unreached-mutant", "No test runs this code", "LOW"};

OrderedJson json_of_rule(const SonarRule& rule) {
  const OrderedJson impact{{"softwareQuality", "RELIABILITY"}, {"severity", rule.severity}};
  return {{"id", rule.id},
          {"name", rule.name},
          {"description", "The tests pass although this code is changed. Write a test that fails "
                          "with the change, or record with 'assay judge' that none could."},
          {"engineId", "assay"},
          {"cleanCodeAttribute", "TESTED"},
          {"impacts", OrderedJson::array({impact})}};
}

SonarRule sonar_rule_of(const MutantResult& one) {
  if (one.mutant.evidence == "empirical") {
    return defect_rule;
  }
  return one.status() == Status::survived ? survivor_rule : unreached_rule;
}

} // namespace

std::string render_sonar_issues(const Review& review) {
  const Remarks remarks(review);
  OrderedJson issues = OrderedJson::array();
  for (const Finding& finding : review.findings) {
    const Mutant& mutant = finding.lead().mutant;
    const std::string message = fmt::format("{} To see it: {}", remarks.describe(finding),
                                            reproduce_command(mutant, review.result.suites));
    // No columns: one that the scanner counts otherwise, in another encoding, ends its analysis.
    issues.push_back({{"ruleId", sonar_rule_of(finding.lead()).id},
                      {"primaryLocation",
                       {{"message", message},
                        {"filePath", review.path_in_checkout + mutant.file},
                        {"textRange", {{"startLine", mutant.line}}}}}});
  }
  const OrderedJson rules = OrderedJson::array(
      {json_of_rule(defect_rule), json_of_rule(survivor_rule), json_of_rule(unreached_rule)});
  return to_text({{"rules", rules}, {"issues", issues}});
}

} // namespace assay
