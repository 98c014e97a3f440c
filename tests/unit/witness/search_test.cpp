// The search, in a runner that interprets two functions and their mutants.
#include "support/descriptor.h"
#include "tests/unit/witness/pins.h"
#include "tests/unit/witness/samples.h"
#include "witness/cases.h"
#include "witness/search.h"

#include <fcntl.h>

#include <atomic>

namespace assay::witness {
namespace {

using testing::Key;

/// Each mutant of `fee` has its switch at one of these points.
enum Point : std::uint32_t {
  original,
  at_boundary, ///< Of a branch that no constant gives away.
  at_constant,
  above_100,
  above_1000,
  crashes_unless_large,
  crashes,
  trips,
  flickers,
  masked,
  harmless,
  dead,
  cheap_branch,
  dear_branch,
};
constexpr Number boundary = 43'217;
constexpr Number constant = 987'654;
enum Function : std::uint32_t { fee, stall };

Outcome gave(Number number) {
  return {RunEnding::finished, 7, {list(whole(number))}};
}

bool infects(std::uint32_t point, Number amount) {
  switch (point) {
  case at_boundary:
    return amount == boundary;
  case at_constant:
    return amount == constant;
  case above_100:
    return amount > 100;
  case above_1000:
    return amount > 1000;
  case cheap_branch:
    return amount <= boundary;
  case dear_branch:
    return amount > boundary;
  default:
    return point >= crashes_unless_large && point <= masked;
  }
}

Outcome fee_of(Number amount, std::uint32_t point, unsigned care) {
  if (point == crashes || (point == crashes_unless_large && amount < 5000)) {
    return {RunEnding::crashed};
  }
  if (point == trips) {
    return {RunEnding::tripped};
  }
  const bool shows = point != masked && infects(point, amount);
  return gave(amount + (shows ? 1 : 0) + (point == flickers ? care : 0));
}

/// A program of its own is that of `above_100`.
Outcome interpret(const Batch& batch, const Job& job) {
  if (job.script->empty()) {
    return {RunEnding::finished};
  }
  if (job.script->back().callable == stall) {
    return {RunEnding::blocked, stall};
  }
  const Number amount = job.script->back().arguments.at(0).number;
  Outcome outcome = fee_of(amount, batch.program.empty() ? job.point : above_100, batch.care);
  for (const Points* points : {&batch.watched, &batch.uncovered}) {
    for (const std::uint32_t point : *points) {
      if (infects(point, amount)) {
        outcome.infected.push_back(point);
      } else if (point < dead) {
        outcome.reached.push_back(point);
      }
    }
  }
  return outcome;
}

HarnessRunner lab_of(const std::function<Outcome(const Batch&, const Job&)>& run,
                     std::size_t threads = 1) {
  return {[run](const Batch& batch, std::size_t) {
            std::vector<Outcome> outcomes;
            std::ranges::transform(batch.jobs, std::back_inserter(outcomes),
                                   [&](const Job& job) { return run(batch, job); });
            return outcomes;
          },
          threads};
}

Script fee_script(Number amount) {
  return {{fee, 1, {whole(amount)}}};
}
Number amount_of(const Script& script) {
  return script.back().arguments.at(0).number;
}
TargetMutant target_at(Point point, const std::string& function = "fee") {
  return {{function}, point, "", {point}};
}
TargetMutant built_alone() {
  return {{"fee"}, 0, "alone"};
}
Kill kill_at(Point point, Number amount) {
  return {fee_script(amount), gave(amount), fee_of(amount, point, 0)};
}

TEST(Batches, AreEncodedForTheHarness) {
  const Script script = fee_script(5);
  EXPECT_EQ(
      encoded(Batch{"", 2, {0x61616161, 0x62626262}, {0x63636363}, {{&script, 9, 70}, {&script}}}),
      "(i2 s8:aaaabbbbs4:cccci9 i70 s15:((i0 i1 (i5 )))i0 i50000 s15:((i0 i1 (i5 ))))");
}

TEST(Batches, HaveAnUnusableOutcomeForEachJobWithoutARecord) {
  const std::vector<Outcome> outcomes =
      outcomes_in("(i1 i42 ((i5 ))s4:Oopss2:nos8:aaaabbbbs4:cccc)(i3 )(i1 i4", 3);
  ASSERT_EQ(outcomes.size(), 3U);
  EXPECT_TRUE(outcomes[0].is_finished());
  EXPECT_EQ(outcomes[0].steps, 42U);
  EXPECT_EQ(encoded(Datum::list(outcomes[0].results)), "((i5 ))");
  EXPECT_EQ(outcomes[0].thrown + " " + outcomes[0].message, "Oops no");
  EXPECT_THAT(outcomes[0].infected, ElementsAre(0x61616161, 0x62626262));
  EXPECT_THAT(outcomes[0].reached, ElementsAre(0x63636363));
  EXPECT_EQ(outcomes[1].ending, RunEnding::hung);
  EXPECT_EQ(outcomes[2].ending, RunEnding::unusable);
}

TEST(Batches, RunInPartsAndKeepTheirOrder) {
  for (const auto& [care, size] : {std::pair(0U, 512U), {1U, 32U}}) {
    Batch batch{"own", care, {1}, {2}};
    for (std::uint32_t point = 0; point <= 2 * size; ++point) {
      batch.jobs.push_back({nullptr, point});
    }
    const auto echo = [](const Batch& part, const Job& job) {
      return Outcome{RunEnding::finished,
                     job.point,
                     {},
                     part.program,
                     fmt::format("{} {}", part.care, part.jobs.size()),
                     part.watched,
                     part.uncovered};
    };
    const std::vector<Outcome> outcomes = lab_of(echo, 2).run_in_parallel(batch);
    EXPECT_TRUE(std::ranges::equal(outcomes, batch.jobs, {}, &Outcome::steps, &Job::point));
    EXPECT_EQ(outcomes.at(size).message, fmt::format("{} {}", care, size));
    EXPECT_EQ(outcomes.back().message, fmt::format("{} 1", care));
    EXPECT_EQ(outcomes.back().thrown, "own");
    EXPECT_EQ(outcomes.back().infected, batch.watched);
    EXPECT_EQ(outcomes.back().reached, batch.uncovered);
  }
}

TEST(Targets, AreToldApartByWhatATestWouldSee) {
  const Outcome plain{RunEnding::finished};
  for (const Outcome& mutant : {gave(1),
                                {RunEnding::crashed},
                                {RunEnding::hung},
                                {RunEnding::finished, 0, {}, "Oops"},
                                {RunEnding::finished, 0, {}, "", "no"}}) {
    EXPECT_TRUE(tells_apart(plain, mutant));
    EXPECT_FALSE(tells_apart({RunEnding::crashed}, mutant));
  }
  EXPECT_FALSE(tells_apart(plain, {RunEnding::finished, 99}));
  EXPECT_FALSE(tells_apart(gave(1), {RunEnding::tripped}));
}

TEST(Targets, GetABudgetFromTheOriginal) {
  const Script script;
  const Job job = trial_of(target_at(masked), script, gave(0));
  EXPECT_EQ(std::tuple(job.script, job.point, job.budget), std::tuple(&script, masked, 10'070U));
}

TEST(Targets, AreConfirmedPatientlyAtBothLevelsOfCare) {
  Texts runs;
  const HarnessRunner runner = lab_of([&](const Batch& batch, const Job& job) {
    runs.push_back(fmt::format("{}/{}/{}/{}", batch.program, batch.care, job.point, job.budget));
    return interpret(batch, job);
  });
  const Kill kill = confirm(target_at(above_100), fee_script(101), runner, 0).kill.value();
  EXPECT_EQ(amount_of(kill.script), 101);
  EXPECT_FALSE(differ(kill.original, gave(101)));
  EXPECT_FALSE(differ(kill.mutant, gave(102)));
  EXPECT_THAT(runs, ElementsAre("/1/0/50000", "/1/3/3000000", "/2/0/50000", "/2/3/3000000"));
  runs.clear();
  EXPECT_TRUE(confirm(built_alone(), fee_script(101), runner, 0).kill);
  EXPECT_THAT(runs,
              ElementsAre("/1/0/50000", "alone/1/0/3000000", "/2/0/50000", "alone/2/0/3000000"));
}

TEST(Targets, AreNotConfirmedByWhatWouldNotDoForATest) {
  const auto ending_of = [](Point point, const Script& script,
                            const HarnessRunner& runner = lab_of(interpret)) {
    const Confirmation confirmation = confirm(target_at(point), script, runner, 0);
    EXPECT_FALSE(confirmation.kill);
    return confirmation.ending;
  };
  EXPECT_EQ(ending_of(above_100, fee_script(100)), RunEnding::finished);
  EXPECT_EQ(ending_of(trips, fee_script(0)), RunEnding::tripped);
  EXPECT_EQ(ending_of(flickers, fee_script(0)), RunEnding::unsteady);
  EXPECT_EQ(ending_of(masked, {}, lab_of([](const Batch&, const Job& job) {
                        return job.point == 0 ? Outcome{RunEnding::hung} : gave(0);
                      })),
            RunEnding::hung);
  EXPECT_EQ(ending_of(masked, {}, lab_of([](const Batch& batch, const Job& job) {
                        return gave(job.point == 0 ? batch.care : 0);
                      })),
            RunEnding::unsteady);
}

class WitnessSearch : public testing::Test {
protected:
  Api api{{callable("fee", {data(int_type())}, data(int_type())), callable("stall", {})},
          {{"fee", {{}, {constant}}}}};
  ScriptMaker maker{api, {}};
  Routes routes{api, maker};
  SearchInput input{api, maker, routes, {{cheap_branch, "fee"}, {dear_branch, "fee"}}, {}, {},
                    {},  1,     1000};
  HarnessRunner runner = lab_of(interpret);
  Descriptor sink{::open("/dev/null", O_WRONLY)};
  Console console{sink.get()};
  Progress progress{console, "Searching", 0};

  SearchOutcome run_search(const TargetMutant& target) {
    return search({target}, input, runner, progress).at(0);
  }
  Kill shrunk(const TargetMutant& target, const Kill& kill) {
    return shrink({{0, kill}}, {target}, api, runner, progress).at(0);
  }
};

TEST_F(WitnessSearch, FindsConstantsAndComputedBoundaries) {
  EXPECT_EQ(amount_of(run_search(target_at(at_constant)).kill.value().script), constant);
  EXPECT_EQ(amount_of(run_search(target_at(at_boundary)).kill.value().script), boundary);
}

TEST_F(WitnessSearch, StopsAtTheFirstValueThatDiffers) {
  for (const TargetMutant& target : {target_at(above_100), built_alone()}) {
    const SearchOutcome found = run_search(target);
    EXPECT_GT(amount_of(found.kill.value().script), 100);
    EXPECT_EQ(found.inputs, input.runs / search_rounds);
    EXPECT_EQ(found.usable, found.inputs);
  }
}

TEST_F(WitnessSearch, GoesOnForAWhileAfterACrash) {
  const SearchOutcome found = run_search(target_at(crashes));
  EXPECT_TRUE(found.kill.value().mutant.is_fatal());
  EXPECT_EQ(found.inputs, 3 * input.runs / search_rounds);
  EXPECT_TRUE(run_search(target_at(crashes_unless_large)).kill.value().mutant.is_finished());
}

TEST_F(WitnessSearch, TriesKnownWitnessesFirst) {
  input.known = {fee_script(3), fee_script(1'234'567'891)};
  const std::vector<SearchOutcome> searches =
      search({target_at(above_100), target_at(above_1000, "unreachable")}, input, runner, progress);
  EXPECT_EQ(amount_of(searches.at(0).kill.value().script), 1'234'567'891);
  EXPECT_EQ(amount_of(searches.at(1).kill.value().script), 1'234'567'891);
  EXPECT_EQ(searches[1].inputs, 0U);
}

TEST_F(WitnessSearch, SaysWhyItFoundNone) {
  input.runs = 290;
  const std::vector<SearchOutcome> searches =
      search({target_at(dead), target_at(harmless), target_at(masked), target_at(trips),
              target_at(flickers)},
             input, runner, progress);
  Texts reasons;
  for (const SearchOutcome& one : searches) {
    reasons.push_back(one.kill ? "killed" : why_no_witness(one));
  }
  EXPECT_THAT(reasons, ElementsAre("none reached it", "none gave it a different value",
                                   "none showed a difference to the caller",
                                   "only a sanitizer tells it from the original",
                                   "the outcome depends on more than the arguments, such as files, "
                                   "the clock or unset memory"));
  EXPECT_EQ(searches[0].inputs, 300U);
  EXPECT_EQ(searches[4].inputs, 6 * 12U) << "it gives up after twelve confirmations, two a round";
  EXPECT_EQ(why_no_witness({.is_reached = true}), "none gave it a different value");
}

TEST_F(WitnessSearch, NoticesAnOriginalThatIsOfNoUse) {
  runner = lab_of([](const Batch&, const Job&) { return Outcome{RunEnding::crashed}; });
  EXPECT_EQ(why_no_witness(run_search(built_alone())),
            "the original crashed, blocked, leaked or tripped a sanitizer on all of them");
  runner = lab_of([](const Batch&, const Job&) { return Outcome{RunEnding::unsteady}; });
  EXPECT_TRUE(run_search(target_at(masked)).was_unsteady);
}

TEST_F(WitnessSearch, DoesNotProbeACallAgainThatHasBlocked) {
  std::size_t calls = 0;
  runner = lab_of([&](const Batch& batch, const Job& job) {
    calls += job.script->size();
    return interpret(batch, job);
  });
  const SearchOutcome stalled = run_search(target_at(dead, "stall"));
  EXPECT_FALSE(stalled.kill);
  EXPECT_EQ(stalled.usable, 0U);
  EXPECT_EQ(calls, input.runs / search_rounds);
}

TEST_F(WitnessSearch, GivesFewerInputsToEachOfManyFunctions) {
  input.runs = 0;
  for (const auto& [functions, inputs] : {std::pair(1U, 400U), {20U, 200U}, {100U, 80U}}) {
    std::vector targets{target_at(above_100)};
    while (targets.size() < functions) {
      targets.push_back(target_at(dead, std::to_string(targets.size())));
    }
    EXPECT_EQ(search(targets, input, runner, progress).at(0).inputs, inputs);
  }
}

TEST_F(WitnessSearch, DependsOnTheSeedAndNotOnTheThreads) {
  const auto inputs_with = [&](std::uint64_t seed, std::size_t threads) {
    std::atomic<std::size_t> sum = 0;
    input.seed = seed;
    input.runs = 500;
    runner = lab_of(
        [&](const Batch& batch, const Job& job) {
          sum += std::hash<std::string>()(shown(*job.script)) + job.point;
          return interpret(batch, job);
        },
        threads);
    search({target_at(at_boundary), target_at(masked), target_at(crashes), built_alone()}, input,
           runner, progress);
    return sum.load();
  };
  const std::size_t alone = inputs_with(1, 1);
  EXPECT_EQ(inputs_with(1, 2), alone);
  EXPECT_NE(inputs_with(2, 1), alone);
}

TEST_F(WitnessSearch, RunsTheSameBatchesEverywhere) {
  std::string batches;
  const HarnessRunner recording{[&](const Batch& batch, std::size_t thread) {
    batches += batch.program + encoded(batch);
    return runner.run(batch, thread);
  }};
  input.runs = 650;
  input.known = {fee_script(3)};
  search({target_at(at_boundary), target_at(masked), target_at(crashes), target_at(dead),
          built_alone()},
         input, recording, progress);
  EXPECT_EQ(pin_of(batches), pin_of_search);
}

TEST_F(WitnessSearch, ShrinksAKillToAPlainOne) {
  Kill kill = kill_at(above_100, 2345);
  kill.script.insert(kill.script.begin(), Step{fee, 2, {whole(0)}});
  for (const TargetMutant& target : {target_at(above_100), built_alone()}) {
    const Kill small = shrunk(target, kill);
    EXPECT_EQ(shown(small.script), shown(fee_script(200)));
    EXPECT_FALSE(differ(small.mutant, gave(201)));
  }
}

TEST_F(WitnessSearch, ShrinksToACrashOnlyFromACrash) {
  const TargetMutant target = target_at(crashes_unless_large);
  EXPECT_EQ(amount_of(shrunk(target, kill_at(crashes_unless_large, 7777)).script), 7000);
  EXPECT_EQ(amount_of(shrunk(target, kill_at(crashes_unless_large, 777)).script), 0);
}

TEST_F(WitnessSearch, KeepsAKillIfTheSmallerOneIsNotConfirmed) {
  EXPECT_EQ(amount_of(shrunk(target_at(flickers), kill_at(flickers, 777)).script), 777);
}

TEST_F(WitnessSearch, SharesShrunkScriptsWithinAFunction) {
  const Kill kill = kill_at(above_100, 345);
  const Kills kills = shrink({{0, kill_at(at_constant, constant)},
                              {1, kill},
                              {2, kill},
                              {3, kill_at(at_boundary, boundary)}},
                             {target_at(at_constant), target_at(above_100),
                              target_at(above_100, "other"), target_at(at_boundary)},
                             api, runner, progress);
  EXPECT_EQ(amount_of(kills.at(1).script), constant);
  EXPECT_EQ(amount_of(kills.at(2).script), 150);
  EXPECT_EQ(amount_of(kills.at(3).script), boundary);
}

TEST_F(WitnessSearch, MergesKillsIntoFewCases) {
  const std::vector targets{
      target_at(above_100, "other"), target_at(above_100), target_at(above_1000),
      target_at(at_boundary),        built_alone(),        target_at(crashes, "other")};
  const std::vector<Case> cases = merge({{0, kill_at(above_100, 300)},
                                         {1, kill_at(above_100, 200)},
                                         {2, kill_at(above_1000, 2000)},
                                         {3, kill_at(at_boundary, boundary)},
                                         {4, kill_at(above_100, 400)},
                                         {5, kill_at(crashes, 300)}},
                                        targets, runner);
  ASSERT_EQ(cases.size(), 3U);
  EXPECT_THAT(cases[0].mutants, ElementsAre(Key(0), Key(5)));
  EXPECT_THAT(cases[1].mutants, ElementsAre(Key(1), Key(2), Key(3)));
  EXPECT_THAT(cases[2].mutants, ElementsAre(Key(4)));
  EXPECT_EQ(amount_of(cases[1].script), boundary);
  EXPECT_FALSE(differ(cases[1].original, gave(boundary)));
  EXPECT_FALSE(differ(cases[1].mutants.at(1), gave(boundary + 1)));
}

TEST_F(WitnessSearch, LeavesAMutantItsOwnCaseIfAnotherDoesNotConfirmIt) {
  const std::vector<Case> cases =
      merge({{0, kill_at(at_boundary, boundary)}, {1, kill_at(flickers, 5)}},
            {target_at(at_boundary), target_at(flickers)}, runner);
  ASSERT_EQ(cases.size(), 2U);
  EXPECT_THAT(cases[0].mutants, ElementsAre(Key(0)));
  EXPECT_THAT(cases[1].mutants, ElementsAre(Key(1)));
  EXPECT_EQ(amount_of(cases[1].script), 5);
}

} // namespace
} // namespace assay::witness
