#include "suites/suites.h"
#include "tests/unit/execution/scripts.h"

namespace assay {
namespace {

class Trials : public Scripts {
protected:
  Trial run(const MutantTrial& trial = {}) {
    return runner_on(*workers[0], set, limits)(set.groups.back(), trial);
  }
  std::string reason() {
    const Trial trial = run();
    return trial.passed() ? "passed" : verdict_of(trial, Method::shared).reason;
  }
  std::string noted() const { return try_read_file(scratch.root() / "notes").value_or(""); }
  const std::string note = " >>" + (scratch.root() / "notes").string();
};

TEST_F(Trials, ReportTheWatchedFunctionsThatAMutantEntered) {
  add("t", fmt::format("mark 3 {}", ASSAY_POINT_OFF + 0));
  EXPECT_THAT(run({{Arming::Mode::mutant, 1}}).entered, ElementsAre(3));
}

TEST_F(Trials, FindNothingThatAnEarlierOneWrote) {
  add("t", "test ! -e left && test ! -e $TMPDIR/left && touch left $TMPDIR/left");
  EXPECT_EQ(reason(), "passed");
  EXPECT_EQ(reason(), "passed");
}

TEST_F(Trials, ConfirmATimeoutWithASecondRun) {
  add("once", "test $(runs) -gt 1 || sleep 60").command.timeout = 0.5;
  EXPECT_EQ(reason(), "passed");
  add("always", fmt::format("test $(byte 1) != {} || sleep 60", ASSAY_POINT_ON + 0))
      .command.timeout = 0.5;
  EXPECT_EQ(verdict_of(run({{Arming::Mode::mutant, 1}}), Method::shared).status, Status::timeout);
}

TEST_F(Trials, TakeATimeoutAsItComesIfNoVerdictRestsOnIt) {
  add("once", "test $(runs) -gt 1 || sleep 60").command.timeout = 0.5;
  EXPECT_EQ(run({.confirms_timeout = false}).outcome.status, TestStatus::timeout);
}

TEST_F(Trials, TellNothingIfTheTestAlsoTimesOutWithoutTheMutant) {
  add("t", "sleep 60").command.timeout = 0.01;
  EXPECT_EQ(verdict_of(run(), Method::shared).status, Status::error);
}

TEST_F(Trials, RunAFailureOnlyOnce) {
  add("t", "echo ran" + note + "; exit 3");
  EXPECT_EQ(reason(), "t exited with status 3");
  EXPECT_EQ(noted(), "ran\n");
}

TEST_F(Trials, OfAProgramThatWasNotBuiltAreErrors) {
  add("t", "").command.argv.clear();
  EXPECT_EQ(verdict_of(run(), Method::shared).status, Status::error);
  EXPECT_THAT(reason(), HasSubstr("its program was not built"));
}

TEST_F(Trials, RunTheirFixturesAndCleanUpAfterAFailedSetUp) {
  Program& program = add("t", "echo test" + note);
  program.before = {command_for("up", "echo up" + note + "; test $(runs) = 1")};
  program.after = {command_for("down", "echo down" + note)};
  EXPECT_EQ(reason(), "passed");
  EXPECT_EQ(reason(), "up exited with status 1");
  EXPECT_EQ(noted(), "up\ntest\ndown\nup\ndown\n");
}

TEST_F(Trials, StopAtTheFailureSignUnlessEveryFailureIsWanted) {
  Program& program = add("t", "echo FAIL; sleep 0.5");
  program.failure_sign = program.command.failure_sign = "FAIL";
  EXPECT_EQ(run().process.ending, Ending::stopped);
  EXPECT_EQ(run({.fail_fast = false}).process.ending, Ending::exited);
}

TEST_F(Trials, NameNoCasesIfAllAreToRun) {
  add("p", "echo \"[$*]\"" + note + "; printf '%s\\n' ${*:-a b}", "ab");
  EXPECT_EQ(reason(), "passed");
  set.groups.push_back({.tests = {1}});
  EXPECT_EQ(reason(), "passed");
  EXPECT_EQ(noted(), "[]\n[b]\n");
}

TEST_F(Trials, SplitASelectionThatIsTooLongForACommandLine) {
  add("p", "echo $#" + note + "; printf '%s\\n' \"$@\"", "abc");
  for (assay::Test& test : set.tests) {
    test.case_name += std::string(40'000, 'x');
  }
  run();
  EXPECT_EQ(noted(), "2\n1\n");
}

TEST_F(Trials, TakeNoOldResultsFileForTheirOwn) {
  add("t", "true").command.results_file = copy / "results";
  write_file(copy / "results", "1..1\nok 1\n");
  EXPECT_THAT(reason(), HasSubstr("before its results in results were complete"));
}

TEST_F(Trials, AskAnAdapterWithTheCaseOnItsInput) {
  TestCommand& command = add("t", "cat").command;
  command.oracle = &scenario_oracle;
  command.input = R"({"check": "total", "passed": true})";
  EXPECT_EQ(reason(), "passed");
  command.input = R"({"check": "total", "passed": false})";
  EXPECT_THAT(reason(), HasSubstr("total"));
  EXPECT_EQ(run().outcome.status, TestStatus::failed);
}

TEST_F(Trials, HoldAPassingRunToItsTraceModel) {
  const auto traced = [&](const std::string& script) {
    TestCommand& command = add("t", script).command;
    command.oracle = &trace_oracle;
    command.oracle_data = read_file(ASSAY_SOURCE_DIR "/tests/released/version-1/trace-model.json");
    return reason();
  };
  const std::string steps = R"(printf '{"state": "%s"}\n' home search)";
  EXPECT_EQ(traced("echo noise; " + steps + " results"), "passed");
  EXPECT_THAT(traced(steps), HasSubstr("results"));
  EXPECT_THAT(traced("echo noise"), HasSubstr("t left no trace that can be read"));
  EXPECT_EQ(traced(steps + " results; exit 2"), "t exited with status 2");
}

} // namespace
} // namespace assay
