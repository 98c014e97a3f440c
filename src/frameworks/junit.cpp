// JUnit's XML, in a file of its own or among other output.
#include "frameworks/framework.h"
#include "frameworks/xml.h"

#include <algorithm>

namespace assay {
namespace {

CaseResult result_of(pugi::xml_node test) {
  const std::string group = test.attribute("classname").value();
  const std::string_view status = test.attribute("status").value();
  CaseResult result{(group.empty() ? "" : group + ".") + test.attribute("name").value()};
  if (const pugi::xml_node failure =
          test.child("failure") ? test.child("failure") : test.child("error")) {
    result.outcome = CaseOutcome::failed;
    result.message = failure.attribute("message").value();
  } else if (status == "disabled") {
    result.outcome = CaseOutcome::disabled;
  } else if (test.child("skipped") || status == "notrun") {
    result.outcome = CaseOutcome::skipped;
  }
  return result;
}

std::optional<CaseReport> read(std::string_view text, const fs::path& /*folder*/) {
  const std::size_t start = text.find("<testsuite");
  if (start == std::string_view::npos) {
    return std::nullopt;
  }
  const std::size_t end = text.find('>', text.rfind("</testsuite"));
  const XmlReport xml(text.substr(start, end == std::string_view::npos ? end : end + 1 - start));
  CaseReport report;
  std::ranges::transform(xml.all("testcase"), std::back_inserter(report.cases), result_of);
  report.complete = xml.is_whole();
  report.announces_none = report.complete && report.cases.empty();
  return report;
}

} // namespace

const ResultReader frameworks::junit{"JUnit XML", read};

} // namespace assay
