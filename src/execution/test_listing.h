// Asks the test programs of a built project which cases they have.
#pragma once

#include "execution/test_set.h"
#include "execution/worker.h"
#include "workspace/workspace.h"

namespace assay {

/// Which tests to score.
struct TestChoice {
  std::vector<std::string> suites;        ///< Empty for all.
  std::vector<std::string> allow_skipped; ///< Globs on the tests that may skip themselves.
  bool is_of_base_revision = false;       ///< Then a suite or a program may well have no tests yet.
  std::set<std::string> left_out;         ///< By `identity_of`.
  /// The names of the commands that assay's own way to run tests does not do justice to.
  std::set<std::string> by_own_command;
  bool is_in_order = false; ///< Only the whole suite can decide a mutant.
  /// If there are any, these take the place of the tests that the build does not declare.
  std::vector<SuiteConfig> found;
};

/// The same for one test in any listing. `case_name` is empty for a program that is one test.
std::string identity_of(const TestCommand& command, const std::string& case_name);

/// Refuses if a suite or a program has no tests.
TestSet list_tests(const std::vector<Suite>& suites, const TestChoice& choice, Workspace& workspace,
                   Worker& worker);

} // namespace assay
