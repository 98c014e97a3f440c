#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace assay {

struct Oracle;

/// When a command counts as passed. These are CTest's rules, and two of Meson's.
struct PassRules {
  bool will_fail = false;
  std::vector<std::string> pass_patterns; ///< If there are any, they replace the exit status.
  std::vector<std::string> fail_patterns;
  std::vector<std::string> skip_patterns;
  std::optional<int> skip_status;
  bool may_crash = false;          ///< A crash counts as the failure that `will_fail` expects.
  std::optional<int> fatal_status; ///< This one never does.
  bool is_final = false;           ///< Its runner goes by these alone, whatever results it prints.
  bool operator==(const PassRules&) const = default;
};

/// The project's own way to run tests: `ctest` or `meson test`. assay runs them without it for
/// speed, and checks that against it.
struct TestRunner {
  std::string name;
  std::vector<std::string> argv; ///< Runs all of them.
  std::string directory;
  std::map<std::string, std::string> environment;
  std::size_t test_count = 0;
  /// The further arguments that choose some, by their `TestCommand::selector`.
  std::vector<std::string> (*choose)(const std::vector<std::string>& selectors) = nullptr;
  bool checks_at_end = false; ///< It has a step of its own, which may judge what the tests leave.
};

/// A test as a build system or a `[[suite]]` declares it. It may hold many cases.
struct TestCommand {
  std::string name;
  std::vector<std::string> argv; ///< Empty if its program was not built.
  std::string directory;
  std::map<std::string, std::string> environment; ///< All of it.
  PassRules rules;
  double timeout = 0; ///< 0 if none is declared.
  bool disabled = false;
  bool reads_results = true; ///< If not, the rules alone decide.
  std::string results_file;  ///< Where it writes its results, if not to its output.
  std::string failure_sign;  ///< What it prints only when a check has failed. Empty if unknown.
  std::string input;         ///< For its standard input.
  const Oracle* oracle = nullptr; ///< Null if the rules and its results say whether it passed.
  std::string oracle_data; ///< What only the oracle reads, such as the text of a trace model.
  /// Names of the commands that must run before it and after it, in order.
  std::vector<std::string> before;
  std::vector<std::string> after;
  std::shared_ptr<const TestRunner> runner; ///< Null if the user has given the command itself.
  std::string selector;
};

/// Tests that are scored together.
struct Suite {
  std::string name;
  std::vector<TestCommand> commands;
  std::vector<std::string> filters; ///< Globs on test names. Empty for all.
};

} // namespace assay
