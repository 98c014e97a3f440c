#include "execution/declared_tests.h"

#include "support/text.h"

#include <algorithm>

#include <fmt/format.h>

namespace assay {
namespace {

/// The names under which a case may have been declared, likeliest first. Frameworks add prefixes,
/// types and parameters to them.
std::vector<std::string> declared_names_for(std::string_view case_name) {
  const std::string_view name = trim(case_name);
  std::vector<std::string> names{std::string(name)};
  if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
    const std::string_view rest = name.substr(dot);
    for (const std::string_view part : split(name.substr(0, dot), '/')) {
      names.push_back(fmt::format("{}{}", part, rest.substr(0, rest.find('/'))));
    }
  }
  if (const std::size_t slash = name.rfind('/'); slash != std::string_view::npos) {
    names.emplace_back(name.substr(slash + 1)); // Boost.Test puts its suites first.
  }
  if (name.starts_with("TEST(") && name.ends_with(')')) { // Of Unity's fixtures.
    names.push_back(replace_all(name.substr(5, name.size() - 6), ", ", "."));
  }
  for (std::size_t end = name.size(); end-- > 0;) {
    if (name[end] == '<' || name[end] == '(' || name.substr(end).starts_with(" - ")) {
      names.emplace_back(name.substr(0, end));
    }
  }
  return names;
}

class Matcher {
public:
  Matcher(const TestSet& set, const std::vector<InspectedTest>& declared, const ParseResult& parsed)
      : set_(set), declared_(declared), parsed_(parsed) {
    for (std::size_t position = 0; position < declared.size(); ++position) {
      by_name_[std::string(trim(declared[position].name))].push_back(position);
    }
  }

  std::vector<InspectedTest> match() {
    for (const TestBatch& group : set_.groups) {
      for (const TestIndex test : group.tests) {
        for (const std::size_t position : declarations_for(test, group.program)) {
          runs_as_[position].push_back(test);
        }
      }
    }
    for (const OmittedTest& omitted : set_.omitted) {
      for (const std::size_t position : named(omitted.name)) {
        if (declared_[position].verdict() == TestVerdict::skipped) {
          runs_as_.try_emplace(position);
        }
      }
    }
    std::vector<InspectedTest> found;
    for (auto& [position, tests] : runs_as_) {
      found.emplace_back(declared_[position]).runs_as = std::move(tests);
    }
    return found;
  }

private:
  std::vector<std::size_t> named(const std::string& case_name) const {
    for (const std::string& name : declared_names_for(case_name)) {
      if (const auto found = by_name_.find(name); found != by_name_.end()) {
        return found->second;
      }
    }
    return {};
  }

  std::vector<std::size_t> declarations_for(TestIndex test, std::size_t program) {
    const std::string& case_name = set_.tests[test].case_name;
    std::vector<std::size_t> candidates = named(case_name);
    for (std::size_t position = 0; case_name.empty() && position < declared_.size(); ++position) {
      candidates.push_back(position);
    }
    std::vector<std::size_t> built = candidates;
    if (case_name.empty() || candidates.size() > 1) {
      std::erase_if(built, [&](std::size_t one) { return !is_in(declared_[one].file, program); });
    }
    // A script may run anything. If it is all that there is, it stands for every test.
    const bool is_a_guess = case_name.empty() && (set_.tests.size() > 1 || set_.is_a_choice);
    return built.empty() && !is_a_guess ? candidates : built;
  }

  bool is_in(const std::string& file, std::size_t program) {
    const auto [known, is_new] = is_in_.try_emplace({file, program});
    if (is_new) {
      known->second = is_built_into(file, set_.programs[program].command, parsed_);
    }
    return known->second;
  }

  const TestSet& set_;
  const std::vector<InspectedTest>& declared_;
  const ParseResult& parsed_;
  std::map<std::string, std::vector<std::size_t>> by_name_;
  std::map<std::size_t, std::vector<TestIndex>> runs_as_;
  std::map<std::pair<std::string, std::size_t>, bool> is_in_;
};

} // namespace

/// CMake and Meson name an object's folder after its target. Elsewhere, a program is commonly
/// named after its source.
bool goes_into(const Unit& unit, const TestCommand& command) {
  const std::string program = command.argv.empty() ? "" : fs::path(command.argv[0]).filename();
  const std::string output = "/" + unit.output;
  return fs::path(unit.file).stem() == program || output.ends_with("/" + program) ||
         contains(output, "/" + program + ".dir/") || contains(output, "/" + program + ".p/");
}

bool is_built_into(const std::string& file, const TestCommand& command, const ParseResult& parsed) {
  const auto readers = parsed.plan.read_by.find(file);
  return readers != parsed.plan.read_by.end() &&
         std::ranges::any_of(parsed.input.units, [&](const Unit& unit) {
           return goes_into(unit, command) &&
                  readers->second.contains(relative_to(unit.file, parsed.input.root));
         });
}

std::vector<InspectedTest> declarations_of(const TestSet& set,
                                           const std::vector<InspectedTest>& declared,
                                           const ParseResult& parsed) {
  return Matcher(set, declared, parsed).match();
}

} // namespace assay
