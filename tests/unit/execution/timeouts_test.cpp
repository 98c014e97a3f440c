#include "execution/timeouts.h"
#include "tests/scratch.h"

namespace assay {
namespace {

constexpr std::uint64_t megabyte = 1 << 20;

TEST(Timeouts, ABaselineGetsThreeTimesWhatIsDeclaredOrElseTheSetting) {
  EXPECT_EQ(baseline_limits({.timeout = 0.5}, {}), Limits{.seconds = 1.5});
  EXPECT_EQ(baseline_limits({}, {.baseline_seconds = 7}), Limits{.seconds = 7});
}

TEST(Timeouts, AMutantGetsFourTimesWhatIsNeededAndNoLessThanTheSettings) {
  const LimitConfig least{.memory_mb = 5, .output_mb = 6, .disk_mb = 7, .processes = 8};
  EXPECT_EQ(limits_for({}, least), (Limits{1, 5 * megabyte, 6 * megabyte, 7 * megabyte, 8}));
  EXPECT_EQ(limits_for({2, 10 * megabyte, 20 * megabyte, 30 * megabyte, 40}, least),
            (Limits{9, 40 * megabyte, 80 * megabyte, 120 * megabyte, 160}));
}

TEST(Timeouts, ADeclaredTimeHoldsUnlessTheTestNeedsAQuarterOfIt) {
  const TestBatch batch{.needs = {.seconds = 0.125}};
  EXPECT_EQ(mutant_limits({}, batch, {}).seconds, 1.5);
  EXPECT_EQ(mutant_limits({.timeout = 1}, batch, {}).seconds, 1);
  EXPECT_EQ(mutant_limits({.timeout = 0.25}, batch, {}).seconds, 0.5);
}

TEST(Timeouts, TheGracePeriodShrinksWithTheNumberOfMutants) {
  EXPECT_EQ(grace_period_for(1), 2);
  EXPECT_EQ(grace_period_for(80), 0.5);
  EXPECT_EQ(grace_period_for(500), 0.3);
  EXPECT_EQ(grace_period_for(3000), 0.1);
  EXPECT_EQ(grace_period_for(100'000), 0.05);
}

TEST(Timeouts, AMergedBatchGetsFewerStepsAndNoGracePeriod) {
  const TestBatch batch{.steps = 7, .needs = {.seconds = 2}};
  EXPECT_EQ(with_step_budget({}, batch, false, 0.5).step_budget, 10'070U);
  EXPECT_EQ(with_step_budget({}, batch, false, 0.5).cpu_seconds, 6.5);
  EXPECT_EQ(with_step_budget({}, batch, true, 0.5).step_budget, 10'021U);
  EXPECT_EQ(with_step_budget({}, batch, true, 0.5).cpu_seconds, 0);
}

TEST(Timeouts, TheClockLeavesALoopItsGracePeriod) {
  const auto seconds_after = [](std::uint64_t steps) {
    return options_to_confirm({.header = {.steps = steps}},
                              {.arming = {.step_budget = 100, .cpu_seconds = 2}}, {}, {})
        .limits.seconds;
  };
  EXPECT_EQ(seconds_after(100), 3);
  EXPECT_EQ(seconds_after(101), 19);
}

TEST(Timeouts, RunningOutOfStepsIsATimeoutUnlessACheckFailedFirst) {
  const auto verdict = [](TestOutcome outcome, std::uint32_t out_of_steps) {
    Trial trial{.outcome = std::move(outcome), .header = {.out_of_steps = out_of_steps}};
    apply_step_budget(trial, {.tests = {{"a"}, {"b"}}}, {.tests = {1}});
    const Verdict found = verdict_of(trial, Method::shared);
    return name_of(found.status) + ": " + found.reason;
  };
  const std::vector<Remark> failures{{"x", "failed"}, {"y", "crashed"}};
  EXPECT_EQ(verdict({}, 1), "timeout: b went over its step budget");
  EXPECT_EQ(verdict({TestStatus::failed, false, failures}, 1),
            "timeout: y went over its step budget");
  EXPECT_EQ(verdict({TestStatus::failed, true, failures}, 1), "killed: x failed");
  EXPECT_EQ(verdict({TestStatus::failed, false, failures}, 0), "killed: x failed");
}

TEST(Timeouts, AreDoubtfulOnlyIfLoadCouldHaveCausedThem) {
  const auto is_doubtful = [](Ending ending, AssayHeader header,
                              TestStatus status = TestStatus::timeout) {
    return is_doubtful_timeout({.outcome = {status}, .process = {ending}, .header = header});
  };
  EXPECT_TRUE(is_doubtful(Ending::time_limit, {}));
  EXPECT_FALSE(is_doubtful(Ending::time_limit, {}, TestStatus::failed));
  EXPECT_FALSE(is_doubtful(Ending::memory_limit, {}));
  EXPECT_FALSE(is_doubtful(Ending::time_limit, {.out_of_steps = 1}));
  AssayHeader threaded{.out_of_steps = 1};
  threaded.had_threads = 1;
  EXPECT_TRUE(is_doubtful(Ending::signalled, threaded));
}

TEST(Timeouts, AreConfirmedWithMoreTimeAndWithoutTheBudgetThatRanOut) {
  const TrialOptions first{.arming = {.step_budget = 5}};
  const TestBatch batch{.needs = {.seconds = 2}};
  EXPECT_EQ(options_to_confirm({}, first, {}, batch).limits.seconds, 23);
  EXPECT_EQ(options_to_confirm({}, first, {.timeout = 10}, batch).limits.seconds, 10);
  EXPECT_EQ(options_to_confirm({}, first, {}, batch).arming.step_budget, 5U);
  EXPECT_EQ(
      options_to_confirm({.header = {.out_of_steps = 1}}, first, {}, batch).arming.step_budget, 0U);
}

} // namespace
} // namespace assay
