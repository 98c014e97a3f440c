// Qt Test. A case is a test function, with all the rows of its data.
#include "frameworks/framework.h"
#include "frameworks/xml.h"
#include "support/glob.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

bool is_in(std::string_view binary) {
  return contains(binary, "_ZN5QTest5qExec");
}

OwnArguments sort_arguments(const Arguments& given) {
  OwnArguments own{.kept = given};
  take_values(own.kept, {"-o"});
  std::erase_if(own.kept, [](const std::string& word) {
    return any_name_matches({"-txt", "-csv", "-*xml", "-tap", "-teamcity", "-silent"}, word);
  });
  return own;
}

Arguments list_arguments(const fs::path& /*report*/) {
  return {"-functions"};
}

std::optional<std::vector<ListedCase>> read_list(const Arguments& kept, std::string_view output,
                                                 std::string_view /*report*/) {
  std::vector<ListedCase> cases;
  for (const std::string_view line : split_lines(output)) {
    if (line.ends_with("()") && !contains(line, " ")) {
      cases.push_back({std::string(line.substr(0, line.size() - 2))});
    }
  }
  // The listing takes no notice of functions that the command names.
  const bool names_some = std::ranges::any_of(kept, [&](const std::string& word) {
    return std::ranges::count(cases, word.substr(0, word.find(':')), &ListedCase::name) > 0;
  });
  return cases.empty() || names_some ? std::nullopt : std::optional(cases);
}

Arguments run_arguments(const std::vector<std::string>& cases, const fs::path& report) {
  // A stack trace, which it asks a debugger for, would outlast the limits.
  Arguments arguments{"-nocrashhandler", "-o", report.string() + ",xml", "-o", "-,txt"};
  arguments.insert(arguments.end(), cases.begin(), cases.end());
  return arguments;
}

CaseResult result_of(pugi::xml_node function) {
  CaseResult result{function.attribute("name").value()};
  for (const pugi::xml_node event : function.children()) {
    const std::string_view type = event.attribute("type").value();
    const CaseOutcome outcome = type == "fail" || type == "xpass" ? CaseOutcome::failed
                                : type == "skip"                  ? CaseOutcome::skipped
                                                                  : CaseOutcome::passed;
    if (outcome > result.outcome) {
      result = {result.name, outcome, event.child("Description").text().get()};
    }
  }
  return result;
}

CaseReport read_report(std::string_view output, std::string_view report) {
  // Of several test classes, the listing has only the first and the report only the last.
  constexpr std::string_view start = "********* Start testing of ";
  const XmlReport xml(report);
  CaseReport read{.complete = xml.is_whole(),
                  .cannot_be_split = output.find(start) != output.rfind(start)};
  std::ranges::transform(xml.all("TestFunction"), std::back_inserter(read.cases), result_of);
  if (!read.cases.empty()) {
    read.skips_all =
        read.cases[0].name == "initTestCase" && read.cases[0].outcome == CaseOutcome::skipped;
    read.unfinished = read.complete ? "" : read.cases.back().name;
  }
  return read;
}

} // namespace

const Framework frameworks::qt_test{"Qt Test", is_in,         sort_arguments, list_arguments,
                                    read_list, run_arguments, read_report};

} // namespace assay
