// Criterion, which starts a process for each case.
#include "frameworks/framework.h"
#include "frameworks/xml.h"
#include "support/glob.h"
#include "support/text.h"

namespace assay {
namespace {

bool is_in(std::string_view binary) {
  return contains(binary, "criterion_internal_test_main");
}

OwnArguments sort_arguments(const Arguments& given) {
  OwnArguments own{.kept = given};
  take_values(own.kept, {"--output", "-O", "--jobs", "-j"});
  std::erase_if(own.kept, [](const std::string& word) {
    return any_name_matches({"--xml*", "--tap*", "--json*", "-O*", "-j*"}, word);
  });
  return own;
}

Arguments list_arguments(const fs::path& /*report*/) {
  return {"--list", "--ascii"};
}

/// `suite: 2 tests`, and then `|-- name` or `` `-- name (disabled)``.
std::optional<std::vector<ListedCase>> read_list(const Arguments& kept, std::string_view output,
                                                 std::string_view /*report*/) {
  if (Arguments own = kept; !take_values(own, {"--filter", "--pattern"}).empty()) {
    return std::nullopt; // The listing takes no notice of a filter.
  }
  std::vector<ListedCase> cases;
  std::string suite;
  for (const std::string_view line : split_lines(output)) {
    if (name_matches("*: * test*", line)) {
      suite = line.substr(0, line.find(':'));
    } else if (line.starts_with("|-- ") || line.starts_with("`-- ")) {
      const std::string_view name = line.substr(4, line.find(' ', 4) - 4);
      cases.push_back({suite + "/" + std::string(name), line.ends_with(')')});
    }
  }
  return cases.empty() ? std::nullopt : std::optional(cases);
}

Arguments run_arguments(const std::vector<std::string>& cases, const fs::path& report) {
  Arguments arguments{"--jobs=1", "--xml=" + report.string()};
  if (!cases.empty()) {
    arguments.push_back("--filter=@(" + join(cases, "|") + ")");
  }
  return arguments;
}

CaseReport read_report(std::string_view /*output*/, std::string_view report) {
  const XmlReport xml(report);
  CaseReport read{.complete = xml.is_whole()};
  for (const pugi::xml_node test : xml.all("testcase")) {
    const std::string_view status = test.attribute("status").value();
    const pugi::xml_node failure = test.child("failure");
    read.cases.push_back({std::string(test.parent().attribute("name").value()) + "/" +
                              test.attribute("name").value(),
                          status == "PASSED"    ? CaseOutcome::passed
                          : status == "SKIPPED" ? CaseOutcome::skipped
                                                : CaseOutcome::failed,
                          status == "ERRORED" ? escaped_exception : failure.text().get()});
  }
  return read;
}

} // namespace

const Framework frameworks::criterion{"Criterion", is_in,         sort_arguments, list_arguments,
                                      read_list,   run_arguments, read_report};

} // namespace assay
