#include "engine/rebuild_engine.h"
#include "tests/unit/engine/simulation.h"

namespace assay {
namespace {

class Rebuild : public Simulation, public MutantBuilder {
protected:
  std::optional<Verdict> build(const Mutant& /*mutant*/) override { return of_build; }
  std::vector<TrialRunner> runners(const TestSet& /*set*/, std::size_t wanted) override {
    return {std::min(wanted, jobs), runner()};
  }

  Verdict decide(const Probe* for_matrix = nullptr) {
    TrackRecord record(set);
    return decide_by_rebuild({}, *this, {set, groups_and_whole(set), record, 0, for_matrix});
  }

  std::optional<Verdict> of_build;
  std::size_t jobs = 1;
};

TEST_F(Rebuild, RunsNoTestIfTheBuildSettlesIt) {
  add_group("a");
  of_build = {Status::invalid, Method::build};
  EXPECT_EQ(decide().status, Status::invalid);
  EXPECT_THAT(runs, IsEmpty());
}

TEST_F(Rebuild, RunsEveryCommandAsDeclaredWithNoSwitchAndNoFork) {
  add_group("ab");
  add_group("c");
  const Verdict verdict = decide(&probe);
  EXPECT_EQ(verdict.status, Status::survived);
  EXPECT_EQ(verdict.method, Method::build);
  EXPECT_EQ(runs, (Names{"ab", "c"}));
  EXPECT_EQ(trials[0].arming.mode, Arming::Mode::off);
  EXPECT_FALSE(trials[0].fork);
}

TEST_F(Rebuild, StopsAtTheFirstCommandThatFailsWithAnyNumberOfJobs) {
  for (const char* test : {"a", "b", "c", "d", "e"}) {
    add_group(test);
  }
  fail("bcde");
  EXPECT_EQ(decide().method, Method::build);
  EXPECT_EQ(runs, (Names{"a", "b"}));
  jobs = 4;
  for (int round = 0; round < 50; ++round) {
    ASSERT_EQ(decide().killed_by, Names{"b"});
  }
}

TEST_F(Rebuild, EndsWithTheWholeSuiteAndLeavesLinkedCommandsToIt) {
  add_group("a");
  add_group("b");
  set.groups[1].is_linked = true;
  set.whole = {.tests = {0, 1}, .parts = set.groups};
  EXPECT_EQ(decide().status, Status::survived);
  EXPECT_EQ(runs, (Names{"a", "ab"}));
}

TEST_F(Rebuild, TellsATimeoutAndAnErrorFromAKill) {
  add_group("a");
  fail("a", TestStatus::timeout);
  EXPECT_EQ(decide().status, Status::timeout);
  fail("a", TestStatus::not_started);
  EXPECT_EQ(decide().status, Status::error);
}

TEST_F(Rebuild, FindsEveryKillerForAMatrix) {
  add_group("d");
  split(add_group("abc"));
  fail("ac");
  EXPECT_EQ(decide().killed_by, Names{"a"});
  EXPECT_EQ(decide(&probe).killed_by, (Names{"a", "c"}));
}

TEST_F(Rebuild, RefusesAMatrixIfItsBuildListsOtherTestsThanTheProbe) {
  add_group("ab");
  fail("a");
  set.groups[0].tests.pop_back();
  EXPECT_THROW(decide(&probe), Error);
  set.groups = {probe.batches[0], probe.batches[0]};
  EXPECT_THROW(decide(&probe), Error);
}

} // namespace
} // namespace assay
