#include "project/ctest.h"

#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

using Words = std::vector<std::string>;
using Properties = std::map<std::string, Json>;

constexpr const char* test_file_name = "CTestTestfile.cmake";

Words list_in(const Properties& properties, const std::string& name) {
  const auto found = properties.find(name);
  return found != properties.end() && found->second.is_array() ? found->second.get<Words>()
                                                               : Words();
}

template <typename T>
T value_of(const Properties& properties, const std::string& name, const T& otherwise) {
  const auto found = properties.find(name);
  return found != properties.end() ? found->second.get<T>() : otherwise;
}

/// One entry of ENVIRONMENT_MODIFICATION: `NAME=operation:value`.
void modify(Environment& environment, const Environment& unmodified, std::string_view entry) {
  const std::size_t equals = entry.find('=');
  const std::size_t colon = entry.find(':', equals);
  if (colon == std::string_view::npos) {
    return;
  }
  const std::string name(entry.substr(0, equals));
  const std::string_view operation = entry.substr(equals + 1, colon - equals - 1);
  const std::string value(entry.substr(colon + 1));
  if (operation == "unset" || (operation == "reset" && !unmodified.contains(name))) {
    environment.erase(name);
    return;
  }
  std::string& variable = environment[name];
  const char* list_separator = operation.starts_with("path") ? ":" : ";";
  const char* separator = variable.empty() || operation.starts_with("string") ? "" : list_separator;
  if (operation.ends_with("append")) {
    variable += separator + value;
  } else if (operation.ends_with("prepend")) {
    variable.insert(0, value + separator);
  } else {
    variable = operation == "reset" ? unmodified.at(name) : value;
  }
}

Environment environment_of(const Properties& properties, Environment environment) {
  for (const std::string& setting : list_in(properties, "ENVIRONMENT")) {
    if (const std::size_t equals = setting.find('='); equals != std::string::npos) {
      environment[setting.substr(0, equals)] = setting.substr(equals + 1);
    }
  }
  const Environment unmodified = environment;
  for (const std::string& entry : list_in(properties, "ENVIRONMENT_MODIFICATION")) {
    modify(environment, unmodified, entry);
  }
  return environment;
}

TestCommand command_of(const Json& test, const Properties& properties,
                       const Environment& inherited) {
  TestCommand command{
      .name = test.value("name", ""),
      .argv = test.value("command", Words()),
      .directory = value_of<std::string>(properties, "WORKING_DIRECTORY", ""),
      .environment = environment_of(properties, inherited),
      .rules = {.will_fail = value_of(properties, "WILL_FAIL", false),
                .pass_patterns = list_in(properties, "PASS_REGULAR_EXPRESSION"),
                .fail_patterns = list_in(properties, "FAIL_REGULAR_EXPRESSION"),
                .skip_patterns = list_in(properties, "SKIP_REGULAR_EXPRESSION"),
                .is_final = true},
      .timeout = value_of(properties, "TIMEOUT", 0.0),
      .disabled = value_of(properties, "DISABLED", false),
  };
  if (properties.contains("SKIP_RETURN_CODE")) {
    command.rules.skip_status = value_of(properties, "SKIP_RETURN_CODE", 0);
  }
  return command;
}

/// Works out what must run around each test. CTest has already turned the set-up of fixtures, and
/// the wait for their users, into DEPENDS.
class Ordering {
public:
  Ordering(std::vector<TestCommand>& tests, const std::vector<Properties>& properties)
      : tests_(tests), properties_(properties) {
    for (std::size_t i = 0; i < tests.size(); ++i) {
      index_of_[tests[i].name] = i;
      for (const std::string& fixture : list_in(properties[i], "FIXTURES_SETUP")) {
        setups_[fixture].push_back(i);
      }
      for (const std::string& fixture : list_in(properties[i], "FIXTURES_CLEANUP")) {
        cleanups_[fixture].push_back(i);
      }
    }
  }

  void fill_in(std::size_t test) {
    std::set<std::size_t> seen;
    std::vector<std::size_t> run;
    add_with_needs(test, seen, run);
    for (const std::size_t earlier : run) {
      if (earlier != test) {
        tests_[test].before.push_back(tests_[earlier].name);
      }
    }
    std::ranges::reverse(run);
    for (const std::size_t member : run) {
      for (const std::size_t cleanup : related(member, "FIXTURES_SETUP", cleanups_)) {
        if (seen.insert(cleanup).second && !tests_[cleanup].disabled) {
          tests_[test].after.push_back(tests_[cleanup].name);
        }
      }
    }
  }

private:
  using ByFixture = std::map<std::string, std::vector<std::size_t>>;

  std::vector<std::size_t> related(std::size_t test, const char* property, ByFixture& tests) const {
    std::vector<std::size_t> found;
    for (const std::string& fixture : list_in(properties_[test], property)) {
      std::ranges::copy(tests[fixture], std::back_inserter(found));
    }
    return found;
  }

  void add_with_needs(std::size_t test, std::set<std::size_t>& seen,
                      std::vector<std::size_t>& run) {
    if (!seen.insert(test).second || tests_[test].disabled) {
      return;
    }
    std::vector<std::size_t> needs = related(test, "FIXTURES_REQUIRED", setups_);
    std::ranges::copy(related(test, "FIXTURES_CLEANUP", setups_), std::back_inserter(needs));
    for (const std::string& name : list_in(properties_[test], "DEPENDS")) {
      if (index_of_.contains(name)) {
        needs.push_back(index_of_[name]);
      }
    }
    for (const std::size_t need : needs) {
      add_with_needs(need, seen, run);
    }
    run.push_back(test);
  }

  std::vector<TestCommand>& tests_;
  const std::vector<Properties>& properties_;
  std::map<std::string, std::size_t> index_of_;
  ByFixture setups_;
  ByFixture cleanups_;
};

/// Finds the topmost folders with a CTest file: `enable_testing()` may be called only further down.
void find_test_roots(const fs::path& folder, std::set<fs::path>& roots) {
  if (fs::exists(folder / test_file_name)) {
    roots.insert(folder);
    return;
  }
  for (const auto& entry : fs::directory_iterator(folder)) {
    const fs::path name = entry.path().filename();
    if (entry.is_directory() && !entry.is_symlink() && name != "CMakeFiles" && name != "_deps") {
      find_test_roots(entry.path(), roots);
    }
  }
}

/// From lines such as `  Test #12: name`.
Words numbers_in(std::string_view listing) {
  Words numbers;
  for (const std::string_view line : split_lines(listing)) {
    const std::size_t mark = line.find('#');
    if (mark != std::string_view::npos && trim(line.substr(0, mark)) == "Test") {
      numbers.emplace_back(line.substr(mark + 1, line.find(':') - mark - 1));
    }
  }
  return numbers;
}

/// `ctest` runs a command after the tests, even when it only lists them, and fails if that does.
bool has_final_step(const fs::path& folder) {
  return std::ranges::any_of(
      std::array{"CTestCustom.cmake", "CTestCustom.ctest"}, [&](const char* name) {
        return contains(try_read_file(folder / name).value_or(""), "CTEST_CUSTOM_POST_TEST");
      });
}

/// The first three are a range, which is empty.
Words choose_by_number(const Words& numbers) {
  return {"-I", "0,0,0," + join(numbers, ",")};
}

} // namespace

std::vector<TestCommand> read_ctest_listing(const Json& listing, const Environment& inherited) {
  std::vector<TestCommand> tests;
  std::vector<Properties> properties;
  for (const Json& test : listing.value("tests", Json::array())) {
    Properties& own = properties.emplace_back();
    for (const Json& property : test.value("properties", Json::array())) {
      own[property.at("name")] = property.at("value");
    }
    tests.push_back(command_of(test, own, inherited));
  }
  Ordering ordering(tests, properties);
  for (std::size_t i = 0; i < tests.size(); ++i) {
    ordering.fill_in(i);
  }
  return tests;
}

std::vector<TestCommand> list_ctest_tests(const Words& ctest, const fs::path& directory,
                                          const fs::path& build, const Environment& inherited,
                                          BuildRunner& runner) {
  const bool checks_at_end = has_final_step(build);
  const auto ask = [&](const char* flag) {
    Words argv = ctest;
    argv.emplace_back(flag);
    return checks_at_end ? runner.run(argv, directory).output : runner.ask(argv, directory);
  };
  std::string output = ask("--show-only=json-v1");
  const std::size_t end = output.rfind("\n}");
  output.resize(end != std::string::npos && end > output.find("{\n") ? end + 2 : output.size());
  const Json listing =
      Json::parse(output.substr(std::min(output.find("{\n"), output.size())), nullptr, false);
  if (!listing.is_object()) {
    throw failure("CTest's list of the tests in {} is not JSON:\n{}", directory.string(),
                  quote_tail(output, 10));
  }
  std::vector<TestCommand> tests = read_ctest_listing(listing, inherited);
  // One at a time, since tests that share files pass or fail by chance side by side.
  Words argv = ctest;
  argv.insert(argv.end(), {"-j1", "--output-on-failure", "--stop-on-failure"});
  const auto own = std::make_shared<TestRunner>(TestRunner{"ctest", std::move(argv), directory,
                                                           neutral_environment(), tests.size(),
                                                           choose_by_number, checks_at_end});
  // A regular expression could not hold many names. The JSON leaves out the tests' numbers.
  const Words numbers = numbers_in(ask("--show-only"));
  for (std::size_t i = 0; i < tests.size(); ++i) {
    tests[i].runner = own;
    tests[i].selector = numbers.size() == tests.size() ? numbers[i] : std::to_string(i + 1);
  }
  return tests;
}

std::vector<TestCommand> list_ctest_tests(const fs::path& folder, const std::string& configuration,
                                          BuildRunner& runner) {
  std::set<fs::path> roots;
  find_test_roots(folder, roots);
  const Words ctest = configuration.empty() ? Words{"ctest"} : Words{"ctest", "-C", configuration};
  std::vector<TestCommand> tests;
  for (const fs::path& root : roots) {
    std::ranges::move(list_ctest_tests(ctest, root, root, neutral_environment(), runner),
                      std::back_inserter(tests));
  }
  return tests;
}

std::string text_of_ctest_files(const fs::path& folder) {
  std::string text;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().filename() == test_file_name) {
      text += read_file(entry.path());
    }
  }
  return text;
}

} // namespace assay
