// The baseline and the probe: what they refuse, and what they learn.
#include "tests/unit/execution/scripts.h"

namespace assay {
namespace {

using Positions = std::vector<std::uint32_t>;

class Probing : public Scripts {
protected:
  Probe probe() { return run_probe(set, workers, {allowed, limits, 4}, log); }

  std::string refusal_of_probe() {
    try {
      probe();
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ExitCode::refused);
      return error.what();
    }
    return "none";
  }

  std::vector<std::string> allowed;
};

TEST_F(Probing, RefusesFailingTestsWithTheirNamesAsData) {
  add("good", "attach");
  add("bad", "echo it broke; exit 1");
  EXPECT_EQ(refusal_of_probe(),
            "no result, since the tests must all run and pass without a mutant:\n"
            "  bad exited with status 1\nThe end of the output of bad:\n    | it broke\n"
            "Make the tests pass, or leave one out: quarantine = [\"bad\"] in assay.toml.\n");
  try {
    probe();
    ADD_FAILURE();
  } catch (const FailingTests& failing) {
    EXPECT_EQ(failing.problems.at(0).test, "bad");
  }
}

TEST_F(Probing, NamesTheSandboxWhereItMayBeTheCause) {
  add("t", "echo Read-only file system; exit 1");
  EXPECT_THAT(refusal_of_probe(), HasSubstr("sandbox = false"));
  limits.sandbox = false;
  EXPECT_THAT(refusal_of_probe(), Not(HasSubstr("sandbox = false")));
}

TEST_F(Probing, RefusesATestThatFailsOnlyAtFirst) {
  add("t", "attach; test $(runs) != 1");
  EXPECT_THAT(refusal_of_probe(),
              HasSubstr("t is flaky: it passed in one run, and in another exited"));
}

TEST_F(Probing, RefusesATestThatFailsOnlyLater) {
  add("t", "attach; test $(runs) != 2");
  EXPECT_THAT(refusal_of_probe(), HasSubstr("Fix a flaky test"));
}

TEST_F(Probing, RefusesASkipUnlessItIsAdmittedAndATestIsLeft) {
  add("skips", "exit 77").command.rules.skip_status = 77;
  EXPECT_THAT(refusal_of_probe(), HasSubstr("allow_skipped = [\"skips\"]"));
  allowed = {"sk*"};
  EXPECT_THAT(refusal_of_probe(), HasSubstr("every one was skipped"));
  set.omitted.clear();
  add("runs", "attach");
  EXPECT_EQ(refusal_of_probe(), "none");
  EXPECT_EQ(Json(set.omitted), Json(std::vector<OmittedTest>{{"skips", "skipped"}}));
}

TEST_F(Probing, RefusesIfNoTestRunsTheBuild) {
  add("t", "true");
  EXPECT_THAT(refusal_of_probe(), HasSubstr("no test runs a program that this build made"));
}

TEST_F(Probing, RunsATestAfterThoseWhoseFilesItNeeds) {
  add("makes", "attach; touch made");
  add("needs", "test -e made");
  probe();
  EXPECT_EQ(set.programs[set.groups[1].program].before.at(0).name, "makes");
  EXPECT_THAT(log.warnings(),
              ElementsAre(HasSubstr("'needs' passes only after the tests before it")));
}

TEST_F(Probing, TrustsAFailureSignOnlyIfNoPassingRunPrintsIt) {
  add("quiet", "attach").command.failure_sign = "FAIL";
  Program& inverted = add("inverted", "exit 1");
  inverted.command.failure_sign = "FAIL";
  inverted.command.rules.will_fail = true;
  probe();
  EXPECT_EQ(set.programs[0].failure_sign, "FAIL");
  EXPECT_EQ(set.programs[1].failure_sign, "");
  EXPECT_TRUE(set.programs[0].can_run_plain);
}

TEST_F(Probing, LearnsWhatEachCaseReachesAndInfects) {
  add("p",
      fmt::format("attach; for one in ${{*:-a b}}; do echo $one; test $one = a && mark 1 {} || "
                  "mark 2 {}; done",
                  ASSAY_POINT_REACHED + 0, ASSAY_POINT_OFF + 0),
      "ab");
  const Probe seen = probe();
  ASSERT_EQ(seen.batches.size(), 3U);
  EXPECT_TRUE(seen.is_split[0]);
  EXPECT_EQ(seen.points[1].reached, (Positions{0, 1}));
  EXPECT_THAT(seen.points[1].infected, IsEmpty());
  EXPECT_EQ(seen.points[2].infected, (Positions{0, 2}));
  EXPECT_EQ(seen.tests_in(seen.points[2].reached), Positions{1});
  EXPECT_EQ(seen.deciding(seen.points[2]), Positions{0});
}

TEST_F(Probing, KeepsAProgramWholeIfACasePassesOnlyInOrder) {
  add("p",
      fmt::format("attach; mark 1 {}; test \"$*\" = b || printf '%s\\n' ${{*:-a b}}",
                  ASSAY_POINT_OFF + 0),
      "ab");
  const Probe seen = probe();
  EXPECT_FALSE(seen.is_split[0]);
  EXPECT_EQ(seen.points[1].infected, Positions{0});
  EXPECT_EQ(seen.tests_in({0}), (Positions{0, 1}));
  EXPECT_THAT(log.warnings(), ElementsAre(HasSubstr("some pass only in order: b.")));
}

TEST(SlowTests, AreTheSingleOnesOverATenthOfASecond) {
  const Probe probe{.batches = {{.tests = {0, 1}, .needs = {9}},
                                {.tests = {0}, .needs = {0.1}},
                                {.tests = {1}, .needs = {0.11}}}};
  EXPECT_THAT(slow_tests({.tests = {{"a"}, {"b"}}}, probe), ElementsAre("b"));
}

} // namespace
} // namespace assay
