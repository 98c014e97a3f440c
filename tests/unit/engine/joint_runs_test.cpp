#include "engine/joint_runs.h"
#include "tests/unit/engine/simulation.h"

namespace assay {
namespace {

class JointRuns : public Simulation {
protected:
  using Points = std::vector<std::uint32_t>;

  JointRuns() {
    add_group("ab");
    probe.points.resize(20);
  }

  /// Of sixteen survivors in as many functions, those that still owe the group.
  Points owing_after(const std::function<Trial(const Points&)>& outcome,
                     std::size_t functions = 16) {
    std::vector<LikelySurvivor> survivors;
    for (std::uint32_t one = 1; one <= 16; ++one) {
      survivors.push_back({{one, one}, {.owed_groups = {0}}, (one - 1) * functions / 16});
    }
    const TrialRunner runner = [&](const TestBatch&, const MutantTrial& trial) {
      ++run_count;
      return outcome(trial.arming.points);
    };
    std::size_t settled = 0;
    run_jointly(survivors, {set, probe}, {runner},
                [&](std::size_t, const Decision&) { ++settled; });
    Points owing;
    for (const LikelySurvivor& one : survivors) {
      owing.insert(owing.end(), one.decision.owed_groups.size(), one.task.point);
    }
    EXPECT_EQ(settled + owing.size(), survivors.size());
    return owing;
  }

  static bool has(const Points& points, std::uint32_t one) {
    return std::ranges::count(points, one) > 0;
  }

  std::size_t run_count = 0;
};

TEST_F(JointRuns, OneRunSettlesSurvivorsOfDifferentFunctions) {
  EXPECT_THAT(owing_after([](const Points&) { return pass(); }), IsEmpty());
  EXPECT_EQ(std::exchange(run_count, 0), 1U);
  EXPECT_THAT(owing_after([](const Points&) { return pass(); }, 4), IsEmpty());
  EXPECT_EQ(run_count, 4U);
}

TEST_F(JointRuns, OnlyOneThatFailsAloneStillOwes) {
  EXPECT_THAT(owing_after([](const Points& on) {
                return has(on, 7) || (has(on, 1) && has(on, 16)) ? failure_in("b") : pass();
              }),
              ElementsAre(7));
}

TEST_F(JointRuns, OneThatAnotherKeptFromRunningHasNotPassed) {
  EXPECT_THAT(owing_after([](const Points& on) {
                return has(on, 3) && has(on, 7) ? Trial{.waiting = {7}}
                       : has(on, 7)             ? failure_in("b")
                                                : pass();
              }),
              ElementsAre(7));
}

TEST_F(JointRuns, OneThatLeavesAFileBehindIsDecidedAlone) {
  EXPECT_THAT(
      owing_after([](const Points& on) { return has(on, 5) ? Trial{.leftovers = {"x"}} : pass(); }),
      ElementsAre(5));
}

} // namespace
} // namespace assay
