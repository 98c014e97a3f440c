#include "execution/test_listing.h"

#include "execution/own_commands.h"
#include "execution/timeouts.h"
#include "support/elf.h"
#include "support/error.h"
#include "support/glob.h"
#include "support/json.h"
#include "support/mapped.h"
#include "support/secrets.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

/// What a test's executable shows of itself.
struct Binary {
  const Framework* framework = nullptr;
  const ResultReader* reader = nullptr;
  bool has_runtime = false;
};

/// Of the test program among the words of its command, which may begin with an emulator.
std::size_t position_of_program(const TestCommand& command) {
  const Arguments& argv = command.argv;
  const std::string first = argv.empty() ? "" : fs::path(argv[0]).filename();
  if (!first.starts_with("qemu-") || first.starts_with("qemu-system-")) {
    return 0;
  }
  const auto program = std::find_if(argv.begin() + 1, argv.end(), [&](const std::string& word) {
    return is_elf_file(fs::path(command.directory) / word);
  });
  return program != argv.end() ? static_cast<std::size_t>(program - argv.begin()) : 0;
}

Binary examine(const fs::path& path, const Arguments& argv) {
  if (!is_elf_file(path)) {
    return {};
  }
  const std::string bytes = try_read_file(path).value_or("");
  Binary binary{.framework = detect_framework(bytes, argv),
                .has_runtime = contains(bytes, ASSAY_SERVER_VARIABLE)};
  for (const ResultReader* reader : result_readers()) {
    if (!reader->signature.empty() && contains(bytes, reader->signature)) {
      binary.reader = reader;
    }
  }
  return binary;
}

bool runs_compiler(const TestCommand& command) {
  return !command.argv.empty() &&
         !read_compiler_line(command.argv, command.directory).sources.empty() &&
         any_name_matches({"*cc", "*cc-*", "*++", "*++-*", "*clang*"},
                          fs::path(command.argv[0]).filename().native());
}

using Cases = std::vector<ListedCase>;

class Lister {
public:
  Lister(Workspace& workspace, const TestChoice& choice, Worker& worker)
      : workspace_(workspace), config_(workspace.project().config), choice_(choice),
        worker_(worker) {}

  void add_suite(const Suite& suite) {
    suite_ = &suite;
    selected_ = 0;
    for (const TestCommand& command : suite.commands) {
      add_command(command);
    }
    if (selected_ == 0 && !choice_.is_of_base_revision && choice_.found.size() < 2) {
      refuse_empty_suite();
    }
  }

  TestSet finish() {
    if (set_.tests.empty()) {
      throw refusal("there were no tests yet.");
    }
    set_.compiler_variables = neutral_environment();
    workspace_.runner().intercept_compilers(set_.compiler_variables);
    std::erase_if(set_.compiler_variables, [neutral = neutral_environment()](const auto& variable) {
      return value_in(neutral, variable.first) == variable.second;
    });
    set_.own_paths = own_paths_;
    set_.is_a_choice = !choice_.suites.empty() && choice_.suites.size() < config_.suites.size();
    std::map<std::string, int> users;
    for (const Test& test : set_.tests) {
      ++users[test.name];
    }
    for (const TestBatch& group : set_.groups) {
      for (const TestIndex index : group.tests) {
        if (Test& test = set_.tests[index]; users[test.name] > 1 && !test.case_name.empty()) {
          test.name += fmt::format(" ({})", set_.programs[group.program].command.name);
        }
      }
    }
    for (Test& test : set_.tests) {
      test.name = shown_name(test.name);
    }
    return std::move(set_);
  }

private:
  [[noreturn]] void refuse_empty_suite() const {
    if (!suite_->filters.empty() && !suite_->commands.empty()) {
      throw refusal("suite '{}' has no tests: its filter '{}' matches none that runs.\n"
                    "Correct the filter in assay.toml; it is a glob on names such as Suite.Case.",
                    suite_->name, join(suite_->filters, "', '"));
    }
    if (!suite_->commands.empty()) {
      throw refusal(
          "there are no tests to run{}: each is disabled or quarantined.\nEnable at least one.",
          suite_->name.empty() ? "" : " in suite '" + suite_->name + "'");
    }
    if (const std::string& problem = workspace_.choice().problem; !problem.empty()) {
      throw refusal("there are no tests, and with them turned on, {}", problem);
    }
    throw refusal("there are no tests: the build lists none, and no script or test program runs "
                  "its code.\n"
                  "Give the command that runs them in assay.toml, and what builds them under "
                  "[build]:\n  [[suite]]\n  command = \"…\"");
  }

  /// A name may hold a parameter, or the path of a file that the test is made from.
  std::string shown_name(const std::string& name) const {
    return hide_secrets(with_own_paths(name, own_paths_));
  }

  bool is_named_by(const std::vector<std::string>& globs, const std::string& name) const {
    return any_name_matches(globs, name) ||
           any_name_matches(globs, with_own_paths(name, own_paths_));
  }

  bool is_selected(const std::string& name, const TestCommand& command) const {
    return suite_->filters.empty() || is_named_by(suite_->filters, name) ||
           is_named_by(suite_->filters, command.name);
  }

  void omit(const std::string& test, const std::string& reason) {
    const std::string name = shown_name(test);
    if (std::ranges::find(set_.omitted, name, &OmittedTest::name) == set_.omitted.end()) {
      set_.omitted.push_back({name, reason});
    }
  }

  /// The index of the test, unless it is left out or another command already runs it.
  std::optional<TestIndex> add_test(std::size_t program, const ListedCase& listed,
                                    const TestCommand& command) {
    const std::string& name = listed.name.empty() ? command.name : listed.name;
    if (!is_selected(name, command) ||
        choice_.left_out.contains(identity_of(command, listed.name))) {
      return std::nullopt;
    }
    const bool is_quarantined =
        is_named_by(config_.quarantine, name) || is_named_by(config_.quarantine, command.name);
    if (listed.disabled || command.disabled || is_quarantined) {
      omit(name, listed.disabled || command.disabled ? "disabled" : "quarantined");
      return std::nullopt;
    }
    ++selected_;
    if (!known_tests_.emplace(program, name).second) {
      return std::nullopt;
    }
    set_.tests.push_back({name, listed.name});
    return static_cast<TestIndex>(set_.tests.size() - 1);
  }

  void add_command(const TestCommand& command) {
    if (command.disabled) {
      add_test(0, {}, command);
      return;
    }
    auto [program, cases] =
        choice_.by_own_command.contains(command.name) ? by_own_command(command) : split(command);
    if (cases.empty() && is_selected(command.name, command) && !choice_.is_of_base_revision) {
      if (!any_name_matches(choice_.allow_skipped, command.name)) {
        throw refusal(
            "the test '{}' has no cases to run: {}\n"
            "Give it some or correct its filter; or admit it with allow_skipped in assay.toml.",
            command.name, describe(command_with(command, {})));
      }
      omit(command.name, "skipped");
    }
    TestBatch group{.program = program,
                    .is_linked =
                        command.oracle == nullptr &&
                        (choice_.is_in_order || (command.runner && command.runner->checks_at_end))};
    for (const ListedCase& listed : cases) {
      const std::size_t selected_before = selected_;
      if (const auto test = add_test(program, listed, command)) {
        group.tests.push_back(*test);
      }
      group.is_partial = group.is_partial || (selected_ == selected_before && !listed.disabled);
    }
    if (!group.tests.empty()) {
      set_.groups.push_back(std::move(group));
      set_.declared.push_back(command);
    }
  }

  const Binary& binary_of(const TestCommand& command) {
    const fs::path path =
        command.argv.empty()
            ? ""
            : (fs::path(command.directory) / command.argv[position_of_program(command)])
                  .lexically_normal();
    const auto [known, is_new] = binaries_.try_emplace(path);
    if (is_new && relative_inside(path, workspace_.copy().folder())) {
      known->second = examine(path, command.argv);
    }
    return known->second;
  }

  std::vector<TestCommand> named(const std::vector<std::string>& names) const {
    std::vector<TestCommand> commands;
    commands.reserve(names.size());
    for (const std::string& name : names) {
      commands.push_back(*std::ranges::find(suite_->commands, name, &TestCommand::name));
    }
    return commands;
  }

  /// The position of the program, which is added unless it is known.
  std::size_t program_for(const TestCommand& command, const Framework* framework) {
    const std::string key = pack(Json{command.argv, command.directory, command.environment,
                                      command.before, command.after, command.rules.fail_patterns,
                                      framework != nullptr ? "" : command.name});
    const auto [known, is_new] = programs_.try_emplace(key, set_.programs.size());
    if (is_new) {
      const Binary& binary = binary_of(command);
      Program program{
          command, framework, binary.reader, {}, named(command.before), named(command.after)};
      // A forked process cannot be given a standard input of its own.
      const bool has_server = (framework != nullptr && framework->with_driver != nullptr) ||
                              (binary.has_runtime && position_of_program(command) == 0);
      program.can_serve =
          has_server && command.before.empty() && command.after.empty() && command.input.empty();
      if (!binary.has_runtime &&
          binary.framework == nullptr) { // A script may well compile something.
        workspace_.runner().intercept_compilers(program.command.environment);
        if (runs_compiler(command)) { // Only what a process starts is intercepted.
          program.command.argv.insert(program.command.argv.begin(), "env");
        }
      }
      set_.programs.push_back(std::move(program));
    }
    return known->second;
  }

  std::pair<std::size_t, Cases> by_own_command(const TestCommand& command) {
    if (!command.runner) {
      return {program_for(command, nullptr), {{}}};
    }
    std::vector<TestCommand> tests = named(command.before);
    tests.push_back(command);
    std::ranges::move(named(command.after), std::back_inserter(tests));
    TestCommand own = through_runner(mapped(tests, [](const TestCommand& test) { return &test; }));
    own.name = command.name;
    return {program_for(own, nullptr), {{}}};
  }

  /// Null if there is none. A command that starts Python gets assay's driver.
  const Framework* framework_of(TestCommand& command) {
    for (const Framework* framework : all_frameworks()) {
      if (auto argv = framework->with_driver != nullptr && !command.argv.empty()
                          ? framework->with_driver(command.argv, command.directory)
                          : std::nullopt) {
        command.argv = std::move(*argv);
        prepend_to(command.environment, "PYTHONPATH", workspace_.project().tools.python_modules());
        return framework;
      }
    }
    return binary_of(command).framework;
  }

  /// Takes out of the command the arguments that select or report, and sets what each run needs.
  static OwnArguments prepare(TestCommand& command, const Framework& framework) {
    const auto first =
        command.argv.begin() + static_cast<std::ptrdiff_t>(position_of_program(command)) + 1;
    OwnArguments own = framework.sort_arguments({first, command.argv.end()});
    command.argv.erase(first, command.argv.end());
    command.argv.insert(command.argv.end(), own.kept.begin(), own.kept.end());
    if (const auto& [name, value] = framework.variable; !name.empty()) {
      command.environment[std::string(name)] = value;
    }
    if (framework.is_asked_by_file) {
      command.environment[ASSAY_CASES_VARIABLE] = ""; // Each worker names its own file.
    }
    return own;
  }

  /// A program that cannot be split has one case, without a name.
  std::pair<std::size_t, Cases> split(const TestCommand& command) {
    TestCommand common = command;
    const Framework* framework = framework_of(common);
    // These rules speak of the program as a whole.
    if (framework == nullptr || command.rules.will_fail || !command.rules.pass_patterns.empty() ||
        !command.results_file.empty() || !command.reads_results) {
      return {program_for(command, nullptr), {{}}};
    }
    const OwnArguments own = prepare(common, *framework);
    const std::size_t index = program_for(common, framework);
    Program& program = set_.programs[index];
    const auto [all, is_new] = cases_.try_emplace(index);
    if (is_new) {
      all->second = list_cases(program, {});
      for (const ListedCase& listed : all->second.value_or(Cases())) {
        if (!listed.disabled) {
          program.usual_cases.insert(listed.name);
        }
      }
    } else {
      program.command.name = fs::path(command.argv[position_of_program(command)]).filename();
    }
    if (program.usual_cases.contains(own.selector)) {
      return {index, {{own.selector}}};
    }
    const std::optional<Cases> cases =
        own.selecting.empty() || !all->second ? all->second : list_cases(program, own.selecting);
    return cases ? std::pair(index, *cases) : std::pair(program_for(command, nullptr), Cases{{}});
  }

  std::optional<Cases> list_cases(const Program& program, Arguments arguments) {
    const Limits limits = baseline_limits(program.command, config_.limits);
    for (const TestCommand& setup : program.before) {
      worker_.run({.command = command_with(setup, {}), .limits = limits, .keep_descendants = true});
    }
    std::ranges::move(worker_.ask_to_list(*program.framework), std::back_inserter(arguments));
    const ProcessResult result =
        worker_.run({.command = command_with(program.command, arguments), .limits = limits});
    const std::string report = worker_.take_file(worker_.report_path());
    worker_.clean();
    if (result.ending != Ending::exited) {
      return std::nullopt;
    }
    return program.framework->read_list(program.command.argv, result.output, report);
  }

  Workspace& workspace_;
  const Config& config_;
  const TestChoice& choice_;
  Worker& worker_;
  const OwnPaths own_paths_ = workspace_.copy().own_paths();
  TestSet set_;
  const Suite* suite_ = nullptr;
  std::size_t selected_ = 0; ///< Of the suite at hand.
  std::map<fs::path, Binary> binaries_;
  std::map<std::string, std::size_t> programs_;
  std::map<std::size_t, std::optional<Cases>> cases_;
  std::set<std::pair<std::size_t, std::string>> known_tests_;
};

} // namespace

std::string identity_of(const TestCommand& command, const std::string& case_name) {
  return case_name.empty() || command.argv.empty()
             ? command.name
             : command.argv[position_of_program(command)] + "\n" + case_name;
}

TestSet list_tests(const std::vector<Suite>& suites, const TestChoice& choice, Workspace& workspace,
                   Worker& worker) {
  Lister lister(workspace, choice, worker);
  for (const Suite& suite : suites) {
    lister.add_suite(suite);
  }
  return lister.finish();
}

} // namespace assay
