#include "frameworks/framework.h"
#include "frameworks/xml.h"
#include "support/text.h"

namespace assay {
namespace {

bool is_in(std::string_view binary) {
  return contains(binary, "N5boost9unit_test");
}

/// What follows `--` is for the tests themselves; the runner puts it last again.
OwnArguments sort_arguments(const Arguments& given) {
  OwnArguments own{.kept = given};
  take_values(own.kept, {"--report_format", "-m", "--report_level", "-r", "--report_sink", "-e",
                         "--output_format", "-o"});
  const Arguments filters = take_values(own.kept, {"--run_test", "-t"});
  for (const std::string& filter : filters) {
    own.selecting.push_back("--run_test=" + filter);
  }
  own.selector = filters.size() == 1 ? filters[0] : "";
  return own;
}

Arguments list_arguments(const fs::path& report) {
  return {"--list_content=HRF", "--report_sink=" + report.string()};
}

/// A tree, indented by four spaces a level. A star marks what will run.
std::optional<std::vector<ListedCase>>
read_list(const Arguments& /*kept*/, std::string_view /*output*/, std::string_view report) {
  constexpr std::size_t indent = 4;
  if (report.empty() || contains(report, "*** ")) {
    return std::nullopt;
  }
  std::vector<ListedCase> cases;
  std::vector<std::string> path;
  for (const std::string_view line : split_lines(report)) {
    const std::size_t start = line.find_first_not_of(' ');
    if (start == std::string_view::npos) {
      continue;
    }
    if (start / indent >= path.size() && !cases.empty()) {
      cases.pop_back(); // It has children, so it was a suite.
    }
    const std::string_view label =
        trim(line.substr(0, line.find(": ", start))); // A description may follow.
    const bool enabled = label.ends_with('*');
    path.resize(start / indent);
    path.emplace_back(label.substr(0, label.size() - (enabled ? 1 : 0)));
    cases.push_back({join(path, "/"), !enabled});
  }
  return cases;
}

Arguments run_arguments(const std::vector<std::string>& cases, const fs::path& report) {
  Arguments arguments{"--report_format=XML", "--report_level=detailed",
                      "--report_sink=" + report.string()};
  for (const std::string& name : cases) {
    arguments.push_back("--run_test=" + name);
  }
  return arguments;
}

/// Without the master suite, which is the child of the document's root.
std::string path_of(pugi::xml_node unit, pugi::xml_node root) {
  const std::string name = unit.attribute("name").value();
  return !unit.parent() || unit.parent().parent() == root
             ? name
             : path_of(unit.parent(), root) + "/" + name;
}

CaseReport read_report(std::string_view /*output*/, std::string_view report) {
  const XmlReport xml(report);
  CaseReport read{.complete = xml.is_whole()};
  for (const pugi::xml_node test : xml.all("TestCase")) {
    const std::string_view result = test.attribute("result").value();
    const CaseOutcome otherwise = result == "skipped" ? CaseOutcome::skipped : CaseOutcome::failed;
    read.cases.push_back(
        {path_of(test, xml.root()), result == "passed" ? CaseOutcome::passed : otherwise});
  }
  return read;
}

} // namespace

const Framework frameworks::boost_test{"Boost.Test", is_in,         sort_arguments, list_arguments,
                                       read_list,    run_arguments, read_report};

} // namespace assay
