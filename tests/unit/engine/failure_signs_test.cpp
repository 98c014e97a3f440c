#include "engine/failure_signs.h"
#include "support/hash.h"
#include "tests/unit/engine/simulation.h"

namespace assay {
namespace {

class Signs : public Simulation {
protected:
  Signs() {
    add_group("a", 1);
    set.groups[0].steps = 100'000;
    set.programs[0].usual_forms = {{"fails "}};
    signs.emplace(set, /*may_stop=*/true);
  }

  /// Whether a run with this output is stopped early.
  bool stops(const std::string& output, bool fails = true) {
    const TrialRunner runner = [&](const TestBatch&, const MutantTrial& wanted) {
      const bool is_stopped = std::ranges::any_of(split_lines(output), [&](std::string_view line) {
        return std::ranges::binary_search(wanted.stop_lines, short_hash_of(line));
      });
      Trial trial = fails || is_stopped ? failure_in("a") : pass();
      trial.process.ending = is_stopped ? Ending::stopped : Ending::exited;
      trial.process.output = output;
      return trial;
    };
    last = signs->run(runner, set.groups[0], {.arming = {.point = point}, .group = 0});
    return last.process.ending == Ending::stopped;
  }

  void see_many(const std::string& output) {
    for (int run = 0; run < 20; ++run) {
      EXPECT_FALSE(stops(output));
    }
  }

  std::optional<FailureSigns> signs;
  Trial last;
};

TEST_F(Signs, StopsOnlyAtALineThatHasEndedInFailureAndGivesTheSameReason) {
  see_many("fails nicely\n[FAIL] one\n1 failed\n");
  const std::string reason = last.outcome.failures.at(0).what;
  EXPECT_THAT(reason, HasSubstr("[FAIL] one"));
  EXPECT_TRUE(stops("[FAIL] one\n"));
  EXPECT_EQ(last.outcome.failures.at(0).what, reason);
  EXPECT_FALSE(stops("fails nicely\n", false));
  EXPECT_FALSE(stops("[FAIL] two\n"));
  EXPECT_TRUE(stops("[FAIL] two\n"));
  EXPECT_THAT(signs->take_doubted_points(), IsEmpty());
}

TEST_F(Signs, APassWithTheSameFormTakesBackEveryStop) {
  see_many("[FAIL] one\n");
  EXPECT_TRUE(stops("[FAIL] one\n"));
  EXPECT_FALSE(stops("[FAIL] tolerated\n", false));
  EXPECT_THAT(signs->take_doubted_points(), ElementsAre(point));
  EXPECT_FALSE(stops("[FAIL] one\n"));
}

TEST_F(Signs, ALineThatHasOnlyFailedInCompanyIsNoSign) {
  see_many("[FAIL] a miss\n[FAIL] a miss\n");
  EXPECT_FALSE(stops("[FAIL] a miss\n", false));
}

TEST_F(Signs, AWarningThatOnlyCameWithRealFailuresIsNoSign) {
  EXPECT_FALSE(stops("[FAIL] one\n"));
  see_many("log: parse failed.\n[FAIL] two\n");
  EXPECT_FALSE(stops("log: parse failed.\n", false));
}

} // namespace
} // namespace assay
