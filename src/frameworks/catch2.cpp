// Catch2 2 and 3, which differ only in how they list their cases.
#include "frameworks/framework.h"
#include "frameworks/xml.h"
#include "support/text.h"

#include <algorithm>
#include <array>

namespace assay {
namespace {

bool has_v2(std::string_view binary) {
  return contains(binary, "--list-test-names-only");
}

bool has_v3(std::string_view binary) {
  return contains(binary, "Catch2TestRun") || contains(binary, "libCatch2.so") ||
         contains(binary, "libCatch2d.so");
}

bool takes_value(std::string_view flag) {
  constexpr std::array flags{"-n",
                             "--name",
                             "-x",
                             "--abortx",
                             "-w",
                             "--warn",
                             "-d",
                             "--durations",
                             "-D",
                             "--min-duration",
                             "-c",
                             "--section",
                             "-v",
                             "--verbosity",
                             "--order",
                             "--rng-seed",
                             "--use-colour",
                             "--colour-mode",
                             "--wait-for-keypress",
                             "--shard-count",
                             "--shard-index",
                             "--benchmark-samples",
                             "--benchmark-resamples",
                             "--benchmark-confidence-interval",
                             "--benchmark-warmup-time"};
  return std::ranges::find(flags, flag) != flags.end();
}

OwnArguments sort_arguments(const Arguments& given) {
  Arguments rest = given;
  take_values(rest, {"-r", "--reporter", "-o", "--out"});
  OwnArguments own;
  for (const std::string& file : take_values(rest, {"-f", "--input-file"})) {
    own.selecting.insert(own.selecting.end(), {"-f", file});
  }
  for (std::size_t i = 0; i < rest.size(); ++i) {
    const bool is_option = rest[i].starts_with('-') || (i > 0 && takes_value(rest[i - 1]));
    (is_option ? own.kept : own.selecting).push_back(rest[i]);
  }
  own.selector = own.selecting.size() == 1 ? without_backslashes(own.selecting[0]) : "";
  return own;
}

Arguments list_v2(const fs::path& /*report*/) {
  return {"--list-test-names-only"};
}

Arguments list_v3(const fs::path& report) {
  return {"--list-tests", "--reporter", "xml", "--out", report, "--order", "decl"};
}

std::optional<std::vector<ListedCase>>
read_list_v2(const Arguments& /*kept*/, std::string_view output, std::string_view /*report*/) {
  if (contains(output, "Error(s) in input:") || contains(output, "All tests passed (")) {
    return std::nullopt;
  }
  std::vector<ListedCase> cases;
  for (std::string_view line : split_lines(output)) {
    if (line.starts_with("\"#") && line.ends_with('"')) {
      line = line.substr(1, line.size() - 2);
    }
    if (!trim(line).empty()) {
      cases.push_back({std::string(trim(line))});
    }
  }
  return cases;
}

std::optional<std::vector<ListedCase>>
read_list_v3(const Arguments& /*kept*/, std::string_view /*output*/, std::string_view report) {
  const XmlReport xml(report);
  if (!xml.is_whole()) {
    return std::nullopt;
  }
  std::vector<ListedCase> cases;
  for (const pugi::xml_node test : xml.all("TestCase")) {
    cases.push_back({std::string(trim(test.child_value("Name")))});
  }
  return cases;
}

Arguments run_arguments(const std::vector<std::string>& cases, const fs::path& report) {
  Arguments arguments{"--reporter", "xml", "--out", report};
  if (!cases.empty()) {
    arguments.push_back(comma_list(cases, "[]\"~-"));
  }
  return arguments;
}

CaseReport read_report(std::string_view /*output*/, std::string_view report) {
  const XmlReport xml(report);
  CaseReport read{.complete = xml.is_whole()};
  for (const pugi::xml_node test : xml.all("TestCase")) {
    const std::string name = test.attribute("name").value();
    const pugi::xml_node overall = test.child("OverallResult");
    if (!overall) {
      read.unfinished = name;
    } else if (!overall.attribute("success").as_bool()) {
      read.cases.push_back({name, CaseOutcome::failed, failure_in(test)});
    } else {
      read.cases.push_back({name, overall.attribute("skips").as_int() > 0 ? CaseOutcome::skipped
                                                                          : CaseOutcome::passed});
    }
  }
  return read;
}

} // namespace

const Framework frameworks::catch2_v2{"Catch2",     has_v2,        sort_arguments, list_v2,
                                      read_list_v2, run_arguments, read_report};
const Framework frameworks::catch2_v3{.name = "Catch2",
                                      .is_in = has_v3,
                                      .sort_arguments = sort_arguments,
                                      .list_arguments = list_v3,
                                      .read_list = read_list_v3,
                                      .run_arguments = run_arguments,
                                      .read_report = read_report,
                                      .all_skipped_status = 4};

} // namespace assay
