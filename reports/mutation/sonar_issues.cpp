// SonarQube's generic issue format, as it is from version 10.3: an issue for each finding.
#include "reports/mutation/formats.h"
#include "reports/mutation/remarks.h"
#include "support/json.h"
#include "support/mapped.h"

#include <array>

namespace assay {
namespace {

/// Only a rule can have a severity, so there is one for each.
struct SonarRule {
  const char* id;
  const char* name;
  const char* severity;
};

constexpr std::array sonar_rules{
    SonarRule{"undetected-defect", "The tests miss a real defect", "HIGH"},
    SonarRule{"surviving-mutant", "The tests miss a changed line", "MEDIUM"},
    SonarRule{"unreached-mutant", "No test runs this code", "LOW"}};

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

} // namespace

std::string render_sonar_issues(const Review& review) {
  const Remarks remarks(review);
  OrderedJson issues = OrderedJson::array();
  for (const Finding& finding : review.findings) {
    const Mutant& mutant = finding.lead().mutant;
    // No columns: one that the scanner counts otherwise, in another encoding, ends its analysis.
    issues.push_back({{"ruleId", level_of(finding.lead(), sonar_rules).id},
                      {"primaryLocation",
                       {{"message", remarks.describe_with_command(finding)},
                        {"filePath", review.path_in_checkout + mutant.file},
                        {"textRange", {{"startLine", mutant.line}}}}}});
  }
  return to_text({{"rules", mapped(sonar_rules, json_of_rule)}, {"issues", issues}});
}

} // namespace assay
