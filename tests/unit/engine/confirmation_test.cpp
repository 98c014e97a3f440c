#include "execution/confirmation.h"
#include "tests/unit/engine/simulation.h"

namespace assay {
namespace {

class Confirming : public Simulation {
protected:
  Confirming() {
    add_group("a");
    set.groups[0].passes = 100;
  }

  /// Each letter is one run's outcome: `p` passes, `f` fails, and `s` runs out of steps. The last
  /// one repeats. Returns the verdict of the test alone.
  Verdict verdict_after(const std::string& with_mutant, const std::string& without,
                        unsigned layouts = 0) {
    const TrialRunner scripted = [&](const TestBatch&, const MutantTrial& trial) {
      const std::string& script = trial.is_control ? without : with_mutant;
      std::size_t& count = trial.is_control ? controls : mutant_runs;
      const char outcome = script[std::min(count++, script.size() - 1)];
      trials.push_back(trial);
      Trial result = outcome == 'p' ? pass()
                                    : failure_in("a", outcome == 's' ? TestStatus::timeout
                                                                     : TestStatus::failed);
      result.header.out_of_steps = outcome == 's' ? 1 : 0;
      return result;
    };
    controls = mutant_runs = 0;
    TrackRecord record(set);
    Confirmer confirmer(record, layouts);
    const Trial trial =
        confirmer.run(scripted, set.groups[0], {{Arming::Mode::mutant, point, 1, 1}});
    return confirmer.annotated(trial.passed() ? Verdict{Status::survived}
                                              : verdict_of(trial, Method::shared));
  }

  std::size_t controls = 0;
  std::size_t mutant_runs = 0;
};

TEST_F(Confirming, RepeatsAKillTheMoreTheLessItsTestIsKnown) {
  for (const auto& [passes, repeats] : std::map<unsigned, std::size_t>{{2, 4}, {10, 2}, {100, 1}}) {
    set.groups[0].passes = passes;
    EXPECT_EQ(verdict_after("f", "p").status, Status::killed);
    EXPECT_EQ(mutant_runs, 1 + repeats) << passes;
    EXPECT_EQ(controls > 0, passes < 100) << passes;
  }
}

TEST_F(Confirming, BlamesTheMutantIfTheTestVariesOnlyWithIt) {
  const Verdict verdict = verdict_after("fp", "p");
  EXPECT_EQ(verdict.status, Status::survived);
  EXPECT_TRUE(verdict.varies);
  EXPECT_EQ(verdict.flaky_test, "");
}

TEST_F(Confirming, NamesATestThatVariesWithoutTheMutantToo) {
  const Verdict verdict = verdict_after("fp", "ppppppppppfp");
  EXPECT_EQ(verdict.status, Status::survived);
  EXPECT_FALSE(verdict.varies);
  EXPECT_EQ(verdict.flaky_test, "a");
}

TEST_F(Confirming, LetsAFlakyTestKillOnlyIfItFailsManyTimes) {
  set.groups[0].passes = 2;
  EXPECT_EQ(verdict_after("ffffffffp", "fp").status, Status::survived);
  EXPECT_EQ(verdict_after("f", "fp").status, Status::killed);
}

TEST_F(Confirming, GivesNoVerdictIfTheTestNoLongerPassesAtAll) {
  set.groups[0].passes = 2;
  EXPECT_EQ(verdict_after("f", "f").status, Status::error);
}

TEST_F(Confirming, TriesAQuickTestInEachLayoutWhicheverWayItGoesFirst) {
  EXPECT_TRUE(verdict_after("fffp", "p", 3).varies);
  EXPECT_EQ(trials.at(3).arming.layout, 3U);
  EXPECT_TRUE(verdict_after("pppf", "p", 3).varies);
  EXPECT_FALSE(verdict_after("ppppf", "p", 3).varies);
  set.groups[0].needs.seconds = 1;
  EXPECT_FALSE(verdict_after("pf", "p", 3).varies);
}

TEST_F(Confirming, RepeatsAnEndlessLoopWithoutItsGracePeriod) {
  EXPECT_EQ(verdict_after("s", "p", 3).status, Status::timeout);
  EXPECT_EQ(mutant_runs, 2U);
  EXPECT_EQ(trials.back().arming.cpu_seconds, 0);
}

} // namespace
} // namespace assay
