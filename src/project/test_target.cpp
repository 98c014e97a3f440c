#include "project/test_target.h"

#include "helper/records.h"
#include "helper/rehearsal.h"
#include "helper/shim_protocol.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

struct Rehearsal {
  BuildResult result;
  std::vector<RehearsedTest> driven; ///< By Automake's driver.
  bool has_stopped_a_step = false;
};

Rehearsal rehearse_target(const BuildContext& context, const fs::path& directory,
                          BuildRunner& runner, unsigned jobs) {
  const fs::path log =
      runner.actual_path(runner.compiler_log().native() + ASSAY_REHEARSAL_LOG_ENDING);
  remove_tree(log);
  Rehearsal rehearsal{
      runner.build({"/bin/sh", "-c", context.settings.test_command}, directory,
                   {{ASSAY_REHEARSAL_VARIABLE, context.copy.folder().parent_path() / ""},
                    {"LD_AUDIT", runner.preloaded_library()},
                    {"MAKEFLAGS", fmt::format("-k -j{}", jobs)}})};
  for (const Json& record : read_records(log)) {
    auto test = record.get<RehearsedTest>();
    if (test.driver.empty()) {
      rehearsal.has_stopped_a_step = true;
      continue;
    }
    for (const char* flag : {"--log-file", "--trs-file"}) { // These claim a pass.
      fs::remove(runner.actual_path(fs::path(test.directory) / test.value_of(flag)));
    }
    rehearsal.driven.push_back(std::move(test));
  }
  remove_tree(log); // It holds the whole environment.
  return rehearsal;
}

/// A stopped step fails the command, and a test may well expect a compiler to fail.
bool has_built_all(const Rehearsal& rehearsal) {
  const BuildResult& result = rehearsal.result;
  if (result.succeeded() || result.process.hit_limit()) {
    return result.succeeded();
  }
  const bool has_compiler_failed = std::ranges::any_of(result.compiler_runs, &CompilerRun::failed);
  return (rehearsal.has_stopped_a_step || !rehearsal.driven.empty()) &&
         !(has_compiler_failed && contains(result.process.output, "] Error "));
}

std::vector<std::string> choose_by_name(const std::vector<std::string>& names) {
  return {"TESTS=" + join(names, " ")};
}

/// The statuses are those of Automake's manual, "Scripts-based Testsuites".
TestCommand command_behind(const RehearsedTest& test, const BuildContext& context) {
  constexpr int skip_status = 77;
  constexpr int error_status = 99;
  const std::string name = test.value_of("--test-name");
  TestCommand command{
      .name = relative_to((fs::path(test.directory) / name).lexically_normal(), context.home()),
      .directory = test.directory,
      .environment = context.runner.as_for_tests(test.environment),
      .selector = name};
  if (const auto mark = std::ranges::find(test.driver, "--"); mark != test.driver.end()) {
    command.argv.assign(mark + 1, test.driver.end());
  }
  for (const char* variable : {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "SHLVL", "_", "OLDPWD",
                               "LD_AUDIT", ASSAY_LOG_VARIABLE, ASSAY_REHEARSAL_VARIABLE}) {
    command.environment.erase(variable);
  }
  if (test.driver.at(0).ends_with("/test-driver")) { // The other one reads TAP, as assay does.
    command.rules = {.will_fail = test.value_of("--expect-failure") == "yes",
                     .skip_status = skip_status,
                     .may_crash = true,
                     .fatal_status = error_status,
                     .is_final = true};
  }
  return command;
}

std::vector<TestCommand> automake_tests(const std::vector<RehearsedTest>& driven,
                                        const BuildContext& context) {
  std::map<std::string, std::shared_ptr<TestRunner>> runners; // Each folder has its own list.
  std::vector<TestCommand> tests;
  for (const RehearsedTest& test : driven) {
    std::shared_ptr<TestRunner>& runner = runners[test.directory];
    if (!runner) {
      runner = std::make_shared<TestRunner>(TestRunner{"make check",
                                                       {"make", "check-TESTS", "VERBOSE=1"},
                                                       test.directory,
                                                       neutral_environment(),
                                                       0,
                                                       choose_by_name});
    }
    ++runner->test_count;
    tests.emplace_back(command_behind(test, context)).runner = runner;
  }
  return tests;
}

bool has_repeated_name(const std::vector<TestCommand>& tests) {
  std::set<std::string> names;
  return !std::ranges::all_of(
      tests, [&](const TestCommand& test) { return names.insert(test.name).second; });
}

} // namespace

BuildResult build_test_programs(BuildResult built, const BuildContext& context,
                                const fs::path& directory, BuildRunner& runner) {
  if (!built.succeeded() || context.settings.test_command.empty()) {
    return built;
  }
  Rehearsal rehearsal;
  for (const unsigned jobs : {runner.may_hold_mutant() ? 1U : runner.jobs(),
                              1U}) { // See `BuildRunner::build_in_parallel`.
    rehearsal = rehearse_target(context, directory, runner, jobs);
    const bool is_final = has_built_all(rehearsal) || jobs == 1 ||
                          rehearsal.result.process.hit_limit() ||
                          rehearsal.result.has_faulty_source();
    for (const CompilerRun& run : rehearsal.result.compiler_runs) {
      if (!run.failed || (is_final && !has_built_all(rehearsal))) {
        built.compiler_runs.push_back(run);
      }
    }
    if (is_final) {
      break;
    }
  }
  if (!has_built_all(rehearsal)) {
    built.process = std::move(rehearsal.result.process);
  }
  return built;
}

std::vector<TestCommand> tests_of_target(const BuildContext& context, const fs::path& directory) {
  // With one job, so that the tests come in their own order.
  const Rehearsal rehearsal = rehearse_target(context, directory, context.runner, 1);
  std::vector<TestCommand> tests = automake_tests(rehearsal.driven, context);
  if (!rehearsal.has_stopped_a_step &&
      (tests.empty() || (rehearsal.result.succeeded() && !has_repeated_name(tests)))) {
    return tests;
  }
  const std::string& command = context.settings.test_command;
  return {{.name = command,
           .argv = {"/bin/sh", "-c", command},
           .directory = directory,
           .environment = neutral_environment(),
           // Any other output is that of several programs, some of which may be meant to fail.
           .reads_results = !rehearsal.driven.empty()}};
}

} // namespace assay
