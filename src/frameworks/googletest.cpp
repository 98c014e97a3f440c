#include "frameworks/framework.h"
#include "frameworks/xml.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

bool is_in(std::string_view binary) {
  // GoogleTest may be linked statically, or be a shared library that may also hold `main`.
  return contains(binary, "gtest_list_tests") || contains(binary, "InitGoogleTest") ||
         contains(binary, "InitGoogleMock") || contains(binary, "MakeAndRegisterTestInfo");
}

OwnArguments sort_arguments(const Arguments& given) {
  OwnArguments own{.kept = given};
  take_values(own.kept, {"--gtest_output"});
  if (const Arguments filters = take_values(own.kept, {"--gtest_filter"}); !filters.empty()) {
    own.selecting = {"--gtest_filter=" + filters.back()};
    own.selector = filters.back();
  }
  return own;
}

Arguments list_arguments(const fs::path& report) {
  return {"--gtest_list_tests", "--gtest_output=xml:" + report.string()};
}

std::string full_name(pugi::xml_node test) {
  return std::string(test.parent().attribute("name").value()) + "." +
         test.attribute("name").value();
}

bool is_disabled(std::string_view name) {
  return name.starts_with("DISABLED_") || contains(name, ".DISABLED_") ||
         contains(name, "/DISABLED_");
}

std::optional<std::vector<ListedCase>> read_list(const Arguments& kept, std::string_view /*output*/,
                                                 std::string_view report) {
  const XmlReport xml(report);
  if (!xml.is_whole()) {
    return std::nullopt;
  }
  const bool runs_all = std::ranges::find(kept, "--gtest_also_run_disabled_tests") != kept.end();
  std::vector<ListedCase> cases;
  for (const pugi::xml_node test : xml.all("testcase")) {
    cases.push_back({full_name(test), !runs_all && is_disabled(full_name(test))});
  }
  return cases;
}

Arguments run_arguments(const std::vector<std::string>& cases, const fs::path& report) {
  Arguments arguments{"--gtest_output=xml:" + report.string()};
  if (!cases.empty()) {
    arguments.push_back("--gtest_filter=" + join(cases, ":"));
  }
  return arguments;
}

CaseResult result_of(pugi::xml_node test) {
  const std::string_view started = test.attribute("timestamp").value();
  CaseResult result{full_name(test)};
  if (const pugi::xml_node failure = test.child("failure")) {
    result.outcome = CaseOutcome::failed;
    result.message = failure.attribute("message").value();
  } else if (std::string_view(test.attribute("result").value()) == "skipped") {
    result.outcome = CaseOutcome::skipped;
    result.message = test.child("skipped").attribute("message").value();
  } else if (std::string_view(test.attribute("status").value()) == "notrun") {
    result.outcome = CaseOutcome::disabled;
  } else if (started.starts_with("1970-01-01") || started.starts_with("1969-12-31")) {
    // GoogleTest calls such a test passed, though it never began.
    result.outcome = CaseOutcome::skipped;
    result.message = "the SetUp of a global environment or of its suite kept it from running";
  }
  return result;
}

/// The XML is written at the very end, so after a crash the console is all that there is.
CaseReport read_report(std::string_view output, std::string_view report) {
  const XmlReport xml(report);
  if (!xml.is_whole()) {
    CaseReport partial = frameworks::bracketed.read(output, {}).value_or(CaseReport());
    partial.complete = false;
    return partial;
  }
  CaseReport read{.complete = true};
  std::ranges::transform(xml.all("testcase"), std::back_inserter(read.cases), result_of);
  return read;
}

} // namespace

const Framework frameworks::googletest{
    "GoogleTest",  is_in,       sort_arguments,    list_arguments, read_list,
    run_arguments, read_report, "GTEST_FAIL_FAST", ": Failure\n"};

} // namespace assay
