// CppUTest. With `-v` it prints `TEST(Group, Name)` as a case begins, and ` - 0 ms` as it ends.
#include "frameworks/framework.h"
#include "support/glob.h"
#include "support/text.h"

#include <algorithm>
#include <utility>

namespace assay {
namespace {

bool is_in(std::string_view binary) {
  return contains(binary, "Failure in ") && contains(binary, "IGNORE_TEST");
}

OwnArguments sort_arguments(const Arguments& given) {
  OwnArguments own;
  for (auto word = given.begin(); word != given.end(); ++word) {
    const bool selects = any_name_matches({"-g*", "-n*", "-sg*", "-sn*", "-t*", "*TEST(*"}, *word);
    const bool has_value =
        any_name_matches({"-g", "-n", "-sg", "-sn", "-t", "-o"}, *word) && word + 1 != given.end();
    Arguments dropped;
    Arguments& place = selects                                         ? own.selecting
                       : any_name_matches({"-o*", "-c", "-v*"}, *word) ? dropped
                                                                       : own.kept;
    place.push_back(*word);
    if (has_value) {
      place.push_back(*++word);
    }
  }
  return own;
}

Arguments list_arguments(const fs::path& /*report*/) {
  return {"-ln"};
}

std::optional<std::vector<ListedCase>> read_list(const Arguments& /*kept*/, std::string_view output,
                                                 std::string_view /*report*/) {
  std::vector<ListedCase> cases;
  for (const std::string_view name : split(trim(output), ' ')) {
    if (!name_matches("?*.?*", name) || contains(name, "\n")) {
      return std::nullopt; // Its `main` has not passed the arguments on.
    }
    cases.push_back({std::string(name)});
  }
  return cases;
}

/// It would run each of these names in each of these groups. Hence `group_end`.
Arguments run_arguments(const std::vector<std::string>& cases, const fs::path& /*report*/) {
  Arguments arguments{"-v"};
  for (const std::string& name : cases) {
    const std::size_t dot = name.find('.');
    arguments.insert(arguments.end(), {"-sg", name.substr(0, dot), "-sn", name.substr(dot + 1)});
  }
  return arguments;
}

/// For text that begins with `TEST(Group, Name)`.
std::string name_at(std::string_view text) {
  const std::size_t open = text.find('(') + 1;
  return replace_all(text.substr(open, text.find(')') - open), ", ", ".");
}

CaseReport read_report(std::string_view output, std::string_view /*report*/) {
  CaseReport report;
  const std::vector<std::string_view> lines = split_lines(output);
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (name_matches("TEST(*, *)*", *line)) {
      report.unfinished = name_at(*line);
      report.complete = false;
    } else if (name_matches("IGNORE_TEST(*, *)*", *line)) {
      report.cases.push_back({name_at(*line), CaseOutcome::skipped});
    } else if (const std::size_t at = line->find("Failure in TEST("); at != line->npos) {
      report.cases.push_back({name_at(line->substr(at)), CaseOutcome::failed,
                              std::string(line + 1 != lines.end() ? line[1] : "")});
    } else if (any_name_matches({"OK (* tests, *", "Errors (* tests, *"}, *line)) {
      report.complete = true;
    }
    if (!report.unfinished.empty() && name_matches("* - * ms", *line)) {
      report.cases.push_back({std::exchange(report.unfinished, "")});
    }
  }
  return report;
}

/// Only `IGNORE_TEST` is skipped.
bool is_disabled(const CaseResult& /*skipped*/, const fs::path& /*folder*/) {
  return true;
}

} // namespace

const Framework frameworks::cpputest{.name = "CppUTest",
                                     .is_in = is_in,
                                     .sort_arguments = sort_arguments,
                                     .list_arguments = list_arguments,
                                     .read_list = read_list,
                                     .run_arguments = run_arguments,
                                     .read_report = read_report,
                                     .group_end = ".",
                                     .is_disabled = is_disabled};

} // namespace assay
