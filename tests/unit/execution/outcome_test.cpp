#include "execution/test_outcome.h"
#include "tests/scratch.h"

namespace assay {
namespace {

TestStatus status_of(PassRules rules, const ProcessResult& result) {
  return outcome_of_fixture({.name = "t", .rules = std::move(rules)}, result).status;
}

TEST(Outcome, FollowsCtestsRules) {
  EXPECT_EQ(status_of({.will_fail = true}, {Ending::exited, 1}), TestStatus::passed);
  EXPECT_EQ(status_of({.will_fail = true}, {Ending::exited, 0}), TestStatus::failed);
  EXPECT_EQ(status_of({.will_fail = true}, {Ending::signalled, 11}), TestStatus::failed);
  EXPECT_EQ(status_of({.pass_patterns = {"Fail 0"}}, {Ending::exited, 9, "Pass 3, Fail 0"}),
            TestStatus::passed);
  EXPECT_EQ(status_of({.fail_patterns = {"ERR"}}, {Ending::exited, 0, "an ERR"}),
            TestStatus::failed);
  EXPECT_EQ(status_of({}, {Ending::memory_limit}), TestStatus::timeout);
}

TEST(Outcome, AFailedLaunchIsNoFailedTest) {
  EXPECT_EQ(status_of({}, {Ending::not_started}), TestStatus::not_started);
  EXPECT_EQ(status_of({.will_fail = true}, {Ending::not_started}), TestStatus::not_started);
}

TEST(Outcome, ReadsCmakesRegularExpressions) {
  EXPECT_TRUE(matches_cmake_pattern(R"(\[  SKIPPED \])", "x\n[  SKIPPED ] y"));
  EXPECT_TRUE(matches_cmake_pattern("a{2}.*[0-9]+$", "a{2}\n42"));
  EXPECT_FALSE(matches_cmake_pattern("^b", "a\nb"));
}

/// The status, and then each remark.
std::string summary_of(const TestOutcome& outcome) {
  constexpr std::array statuses{"passed", "failed", "timeout", "not started"};
  std::string text = statuses.at(static_cast<std::size_t>(outcome.status));
  for (const auto& [kind, remarks] :
       {std::pair("", outcome.failures), {"skip ", outcome.skips}, {"off ", outcome.disabled}}) {
    for (const Remark& remark : remarks) {
      text += fmt::format("; {}{} {}", kind, remark.name, remark.what);
    }
  }
  return text;
}

std::string whole(TestCommand command, const ProcessResult& result, std::string_view file = "") {
  return summary_of(outcome_of({.programs = {{std::move(command)}}, .tests = {{"t"}}},
                               {.tests = {0}}, result, file));
}

TEST(Outcome, SaysWhichRuleWasBroken) {
  EXPECT_EQ(whole({}, {Ending::exited, 3}), "failed; t exited with status 3");
  EXPECT_EQ(whole({.rules = {.pass_patterns = {"yes"}}}, {Ending::exited, 0, "no"}),
            "failed; t did not print what its PASS_REGULAR_EXPRESSION asks for");
  EXPECT_EQ(whole({.rules = {.will_fail = true}}, {Ending::exited}),
            "failed; t passed, though it is declared to fail");
  EXPECT_THROW(whole({.rules = {.fail_patterns = {"("}}}, {Ending::exited}), Error);
}

std::string blamed_by_runner(const std::string& output) {
  const TestSet set{.programs = {{.command = {.name = "runner"}, .is_runner = true}},
                    .tests = {{"a"}, {"b"}},
                    .declared = {{.name = "a", .selector = "a"}, {.name = "b", .selector = "b"}}};
  return outcome_of(set, {.tests = {0, 1}}, {Ending::exited, 8, output}, "").failures.at(0).name;
}

TEST(Outcome, OfARunnerNamesTheTestThatFailed) {
  for (const std::string ending : {"Failed", "Timeout", "Exception: SegFault", "Not Run"}) {
    EXPECT_EQ(blamed_by_runner("1/2 Test #1: a ....   Passed\n2/2 Test  #2: b ....***" + ending),
              "b");
  }
  for (const std::string ending : {"Skipped", "Not Run (Disabled)"}) {
    EXPECT_EQ(blamed_by_runner("1/2 Test #1: a ....***" + ending), "runner");
  }
  EXPECT_EQ(blamed_by_runner("1/2 a      OK     0.01s\n2/2 b      FAIL   0.01s"), "b");
  EXPECT_EQ(blamed_by_runner("PASS: a\nFAIL: b\n"), "b");
}

TEST(Outcome, OfASkipIsNoFailure) {
  EXPECT_EQ(whole({.rules = {.skip_status = 77}}, {Ending::exited, 77}),
            "passed; skip t skipped itself");
  EXPECT_EQ(whole({.rules = {.skip_patterns = {"SKIP"}}}, {Ending::exited, 1, "SKIP"}),
            "passed; skip t skipped itself");
  EXPECT_THAT(whole({.rules = {.skip_patterns = {"SKIP"}, .skip_status = 11}},
                    {Ending::signalled, 11, "SKIP"}),
              testing::StartsWith("failed"));
}

TEST(Outcome, OfAFailureSignIsAFailedCheckHoweverTheProcessEnds) {
  EXPECT_EQ(whole({.failure_sign = "FAIL "}, {Ending::time_limit, 0, "FAIL x"}),
            "failed; t printed 'FAIL', its failure_sign");
  EXPECT_EQ(
      whole({.rules = {.will_fail = true}, .failure_sign = "FAIL"}, {Ending::exited, 1, "FAIL"}),
      "passed");
}

TEST(Outcome, ReadsTheResultsThatAProgramPrints) {
  const auto printed = [](const char* output, bool reads = true) {
    return whole({.reads_results = reads}, {Ending::exited, 0, output});
  };
  EXPECT_EQ(printed("1..2\nok 1 - a\nnot ok 2 - b\n"), "failed; t failed in b");
  EXPECT_EQ(printed("1..2\nok 1 - a\nnot ok 2 - b\n", false), "passed");
  EXPECT_EQ(
      printed("1..2\nok 1 - a\n"),
      "failed; t ended the process early, with status 0, before its TAP results were complete");
  EXPECT_EQ(printed("1..1\nok 1 - a # SKIP\n"), "passed; skip t/a skipped itself");
  EXPECT_EQ(printed("1..0\n"), "passed; skip t has no cases");
}

TEST(Outcome, NeedsTheResultsFileThatACommandPromises) {
  const TestCommand command{.results_file = "/out/r.xml"};
  EXPECT_EQ(whole(command, {Ending::exited}, "1..1\nok 1\n"), "passed");
  EXPECT_EQ(whole(command, {Ending::exited, 0, "1..1\nok 1\n"}),
            "failed; t ended the process early, with status 0, before its results in r.xml were "
            "complete");
  EXPECT_EQ(whole(command, {Ending::exited, 2}), "failed; t exited with status 2");
}

/// Its report is a word for each case, such as "a+": passed, "a-": failed, "a?": skipped, "a.":
/// begun.
CaseReport read_words(std::string_view output, std::string_view /*file*/) {
  CaseReport report{.complete = output.ends_with('$')};
  for (; output.size() >= 2; output.remove_prefix(2)) {
    const std::map<char, CaseOutcome> outcomes{
        {'+', CaseOutcome::passed}, {'-', CaseOutcome::failed}, {'?', CaseOutcome::skipped}};
    if (output[1] == '.') {
      report.unfinished = output[0];
    } else {
      report.cases.push_back(
          {{output[0]}, outcomes.at(output[1]), output[1] == '-' ? " one\ntwo " : ""});
    }
  }
  return report;
}

TestOutcome outcome_of_cases(const ProcessResult& result,
                             const std::vector<TestIndex>& tests = {0, 1}) {
  static const Framework framework{.read_report = read_words, .all_skipped_status = 4};
  const Program program{.command = {.name = "p", .rules = {.skip_status = 77}},
                        .framework = &framework,
                        .failure_sign = "!"};
  return outcome_of({.programs = {program}, .tests = {{"A", "a"}, {"B", "b"}}}, {.tests = tests},
                    result, "");
}

std::string cases(const ProcessResult& result, const std::vector<TestIndex>& tests = {0, 1}) {
  return summary_of(outcome_of_cases(result, tests));
}

TEST(Outcome, OfCasesIsTheWorstOfEach) {
  EXPECT_EQ(cases({Ending::exited, 0, "a+b+$"}), "passed");
  EXPECT_EQ(cases({Ending::exited, 1, "a+b+b-b+$"}), "failed; B failed: one two");
  EXPECT_EQ(cases({Ending::exited, 0, "a?b+$"}), "passed; skip A skipped itself");
}

TEST(Outcome, OfACaseThatDidNotRunIsNoPass) {
  EXPECT_EQ(cases({Ending::exited, 0, "a+$"}), "failed; B is listed, but did not run");
  EXPECT_TRUE(outcome_of_cases({Ending::exited, 0, "a+$"}).failures.at(0).did_not_run);
}

TEST(Outcome, OfAnEarlyEndBlamesTheCaseThatWasRunning) {
  EXPECT_EQ(cases({Ending::exited, 0, "a+b."}), "failed; B ended the process early, with status 0");
  EXPECT_EQ(cases({Ending::exited, 0, "a+"}), "failed; p ended the process early, with status 0");
  EXPECT_EQ(cases({Ending::exited, 0, ""}, {1}),
            "failed; B ended the process early, with status 0");
  EXPECT_THAT(cases({Ending::time_limit, 0, "a."}), testing::StartsWith("timeout; A "));
  EXPECT_THAT(cases({Ending::signalled, 11, "a+b+$"}), testing::StartsWith("failed; p crashed"));
  EXPECT_EQ(cases({Ending::time_limit, 0, "a.!b+"}), "failed; A failed a check");
}

TEST(Outcome, OfAFailingExitIsAFailureUnlessEveryCaseWasSkipped) {
  EXPECT_EQ(cases({Ending::exited, 4, "a+b?$"}),
            "failed; p exited with status 4, though no case failed; skip B skipped itself");
  EXPECT_EQ(cases({Ending::exited, 4, "a?$"}, {0}), "passed; skip A skipped itself");
  EXPECT_THAT(cases({Ending::exited, 1, "a?$"}, {0}), testing::StartsWith("failed"));
  EXPECT_EQ(cases({Ending::exited, 77}), "passed; skip A skipped itself; skip B skipped itself");
}

} // namespace
} // namespace assay
