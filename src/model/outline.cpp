#include "model/outline.h"

#include "support/hash.h"
#include "support/text.h"

namespace assay {
namespace {

/// The value of a macro may be a secret, so a few digits of its hash stand for it.
std::string without_value(const std::string& flag) {
  const std::size_t sign = flag.starts_with("-D") ? flag.find('=') : std::string::npos;
  return sign == std::string::npos
             ? flag
             : flag.substr(0, sign + 1) + "#" + hash_of(flag.substr(sign)).substr(0, 4);
}

/// Without those that hold a path or a text, which may differ from one checkout to the next.
std::set<std::string> flags_that_change_code(const Unit& unit) {
  std::set<std::string> flags;
  for (std::size_t i = 0; i < unit.flags.size(); ++i) {
    std::string flag = unit.flags[i];
    if ((flag == "-D" || flag == "-U") && i + 1 < unit.flags.size()) {
      flag += unit.flags[i + 1];
    }
    if ((flag.starts_with("-D") || flag.starts_with("-U") || flag.starts_with("-fsanitize=") ||
         flag.starts_with("-Werror")) &&
        flag.find_first_of("/\"") == std::string::npos) {
      flags.insert(without_value(flag));
    }
  }
  return flags;
}

TestOutline test_outline(const InspectedTest& test) {
  TestOutline outline{test.file, test.name, test.line, !test.skipped_because.empty()};
  for (const Assertion& assertion : test.assertions) {
    if (assertion.grade != Grade::vacuous) {
      outline.sound.insert(replace_all(assertion.code, " ", ""));
      outline.strong += assertion.grade != Grade::weak && assertion.grade != Grade::blurry ? 1 : 0;
    }
  }
  return outline;
}

} // namespace

ProjectOutline project_outline(const ParseResult& parsed) {
  ProjectOutline outline;
  for (const PlannedMutant& planned : parsed.plan.mutants) {
    if (!planned.mutant.is_ignored() && !planned.mutant.is_patch()) {
      ++outline.files[planned.mutant.file].mutants;
    }
  }
  std::map<std::string, std::set<std::set<std::string>>> by_unit;
  for (const Unit& unit : parsed.input.units) {
    by_unit[relative_to(unit.file, parsed.input.root)].insert(flags_that_change_code(unit));
  }
  for (auto& [name, file] : outline.files) {
    const auto readers = parsed.plan.read_by.find(name);
    for (const std::string& reader :
         readers != parsed.plan.read_by.end() ? readers->second : std::set<std::string>()) {
      file.flags.insert(by_unit[reader].begin(), by_unit[reader].end());
    }
  }
  for (const InspectedTest& test : parsed.plan.tests) {
    outline.tests.push_back(test_outline(test));
  }
  return outline;
}

} // namespace assay
