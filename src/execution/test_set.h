// The tests of a built project, and the ways in which they can be run.
#pragma once

#include "execution/printed_failures.h"
#include "frameworks/framework.h"
#include "model/result.h"
#include "model/test_command.h"
#include "process/command.h"
#include "sandbox/reads.h"
#include "support/own_paths.h"

namespace assay {

/// One way to start a test program. Commands that differ only in the cases they select share one.
struct Program {
  TestCommand command;                  ///< Without the arguments that select or report.
  const Framework* framework = nullptr; ///< Null if it always runs as a whole.
  const ResultReader* reader = nullptr; ///< For such a program: the results that it must give.
  std::set<std::string> usual_cases;    ///< That it runs when none is selected.
  std::vector<TestCommand> before;
  std::vector<TestCommand> after;
  bool can_serve = false;
  bool can_run_plain = false; ///< The probe has seen its tests pass with the guards' plain bodies.
  /// The framework's or the suite's, once the baseline has shown that the program does not print it
  /// anyway.
  std::string failure_sign;
  bool is_runner = false; ///< It is a `TestRunner`, whose output names the test that failed.
  bool compiles = false;  ///< It starts a compiler, which needs the shim to get past the hooks.
  bool sees_user_text = false; ///< It runs with `TestSet::user_texts` in place.
  /// Of the baseline, for a program that gives no results but its exit status.
  std::optional<FailureTalk> usual_talk;
  /// Of the baseline's `FailureLine`s, for a program whose failures may be told by its output.
  std::optional<std::set<std::string>> usual_forms;
};

struct Test {
  std::string name;      ///< Unique in the project.
  std::string case_name; ///< As its framework knows it.
};

/// Tests that run together, usually in one process.
struct TestBatch {
  std::size_t program = 0;
  std::vector<TestIndex> tests;
  /// What it takes without a mutant.
  std::uint64_t steps = 0;
  Limits needs;
  Reads reads;
  std::set<std::string> leftovers; ///< The files that it leaves changed, named as in `reads`.
  unsigned passes = 0;             ///< How often it has run.

  bool is_partial = false; ///< For a group: its command has cases that were not chosen.
  /// For a group: files pass between it and another, so it says nothing by itself.
  bool is_linked = false;
  /// For a group: the folders that it makes when it runs alone, and finds in the whole suite.
  std::set<std::string> shared_folders;
  std::set<std::string> given_folders; ///< They are made before it starts.
  /// If there are any, these run in its place, each with the files that the one before has left.
  std::vector<TestBatch> parts;
};

/// A file that has hooks in the work copy.
struct UserText {
  std::string name; ///< In the project.
  std::string path;
  std::string text;
};

struct TestSet {
  std::vector<Program> programs;
  std::vector<Test> tests;
  /// One for each command that the project declares, in order. Running these is running the suite.
  std::vector<TestBatch> groups;
  std::vector<TestCommand> declared; ///< For each group, its command as it was declared.
  /// All groups without an oracle, in order and by the project's own commands: see own_commands.h.
  /// Nothing if running the groups is just that.
  std::optional<TestBatch> whole;
  /// By their names among `Reads`. After the baseline, only those that some test opens.
  std::map<std::string, UserText> user_texts;
  Environment compiler_variables; ///< Those that send a compiler through the shim.
  OwnPaths own_paths;             ///< Of the work copy, for what the tests print.
  std::vector<OmittedTest> omitted;
  bool is_a_choice = false; ///< The project has other suites too.
};

constexpr std::uint64_t steps_of_a_long_test = 20'000;

/// Whether it pays to run only a part of it. Unlike its time, its steps are the same in each run.
inline bool is_long(const TestBatch& batch) {
  return batch.steps > steps_of_a_long_test;
}

/// One batch for single tests of one program, which the suite itself may never run together.
TestBatch merge_batches(const std::vector<const TestBatch*>& batches);

/// The program's own arguments with more added, before any `--`.
Command command_with(const TestCommand& command, const Arguments& more);

} // namespace assay
