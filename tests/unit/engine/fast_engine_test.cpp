#include "support/random.h"
#include "tests/unit/engine/simulation.h"

namespace assay {
namespace {

constexpr double slow = 1;

class Fast : public Simulation {
protected:
  FastEngine engine() { return {runner(), set, probe, effort, record.emplace(set)}; }
  static Switch mutant(bool shares_state = false) {
    return {{Arming::Mode::mutant, point}, shares_state};
  }
  Decision decide(bool shares_state = false) { return engine().decide(mutant(shares_state)); }

  /// Each of these tests is a command of its own, and all are of one program.
  std::string add_commands(std::size_t count) {
    std::string all;
    for (std::size_t number = 0; number < count; ++number) {
      all += static_cast<char>('A' + number);
      add_group({all.back()}, 0, number == 0 ? std::nullopt : std::optional<std::size_t>(0));
    }
    return all;
  }

  /// A suite that takes all of these groups, and is known as the word of all their tests.
  void add_whole() {
    set.declared.resize(set.groups.size());
    set.whole.emplace();
    for (std::size_t group = 0; group < set.groups.size(); ++group) {
      set.declared[group].name = word_of(set.groups[group]);
      std::ranges::copy(set.groups[group].tests, std::back_inserter(set.whole->tests));
    }
  }

  Effort effort{grace_period};
  std::optional<TrackRecord> record;
};

TEST_F(Fast, RunsNothingForAMutantThatInfectsNoTest) {
  add_group("ab");
  EXPECT_EQ(decide().verdict.status, Status::no_coverage);
  probe.points[point].reached = {0};
  EXPECT_EQ(decide().verdict.status, Status::survived);
  EXPECT_EQ(decide().verdict.method, Method::probe);
  EXPECT_THAT(runs, IsEmpty());
}

TEST_F(Fast, RunsTheInfectedCasesOfASlowProgramInGrowingBatchesAndThenAllOfIt) {
  split(add_group("abcdefghij", slow));
  infect("bcdefgh");
  const Verdict verdict = decide().verdict;
  EXPECT_EQ(verdict.status, Status::survived);
  EXPECT_EQ(verdict.method, Method::shared);
  EXPECT_EQ(runs, (Names{"b", "cdef", "gh", "abcdefghij"}));
}

TEST_F(Fast, NeverMergesTheCasesOfTwoPrograms) {
  add_group("abc", slow);
  split(add_group("de", slow));
  split(0);
  infect("abcde");
  decide();
  EXPECT_EQ(runs, (Names{"d", "abc", "e", "de", "abc"}));
}

TEST_F(Fast, StopsAtTheFirstKillAndNamesItsTest) {
  split(add_group("abcdefg", slow));
  infect("abcdefg");
  fail("dg");
  const Verdict verdict = decide().verdict;
  EXPECT_EQ(verdict.status, Status::killed);
  EXPECT_EQ(verdict.killed_by, Names{"d"});
  EXPECT_EQ(verdict.reason, "d went wrong");
  EXPECT_EQ(runs, (Names{"a", "bcde", "d"}));
}

TEST_F(Fast, TriesTheLatestKillersFirstAndThenTheShortest) {
  split(add_group("abcde", slow));
  infect("abcde");
  batch_of("d").steps = 1;
  FastEngine neighbours = engine();
  for (const char* killer : {"e", "c", "e"}) {
    neighbours.learn({.killed_by = {killer}});
  }
  neighbours.learn({Status::survived});
  neighbours.decide(mutant());
  EXPECT_EQ(runs, (Names{"e", "cdab", "abcde"}));
}

TEST_F(Fast, RunsTheShortestWholeProgramFirst) {
  add_group("abc");
  add_group("d");
  infect("ad");
  decide();
  EXPECT_EQ(runs, (Names{"d", "abc"}));
}

TEST_F(Fast, LearnsFromItsOwnKills) {
  split(add_group("abc", slow));
  infect("abc");
  fail("c");
  FastEngine neighbours = engine();
  neighbours.decide(mutant());
  runs.clear();
  neighbours.decide(mutant());
  EXPECT_EQ(runs, Names{"c"});
}

TEST_F(Fast, LeavesAFailureThatOnlyAMergedRunShowsToTheWholeProgram) {
  split(add_group("abcd", slow));
  infect("abc");
  for (const Names& failing : {Names{"bc"}, Names{"bc", "abcd"}}) {
    runs.clear();
    behaviour = [&](const std::string& run) {
      return std::ranges::count(failing, run) > 0 ? failure_in("c") : pass();
    };
    EXPECT_EQ(decide().verdict.status, failing.size() == 1 ? Status::survived : Status::killed);
    EXPECT_EQ(Names(runs.begin(), runs.begin() + 5), (Names{"a", "bc", "c", "b", "abcd"}));
  }
}

TEST_F(Fast, RunsASmallProgramWhole) {
  split(add_group("abc"));
  infect("b");
  behaviour = [](const std::string& run) { return run == "abc" ? failure_in("c") : pass(); };
  EXPECT_EQ(decide().verdict.killed_by, Names{"c"});
  EXPECT_EQ(runs, Names{"abc"});
}

TEST_F(Fast, CallsAProgramSmallUpToAHundredThousandStepsAndAQuarterOfASecond) {
  split(add_group("abc"));
  infect("b");
  const auto first_run = [&](std::uint64_t steps, double seconds) {
    runs.clear();
    batch_of("abc").steps = steps;
    batch_of("abc").needs.seconds = seconds;
    decide();
    return runs.at(0);
  };
  EXPECT_EQ(first_run(100'000, 0.24), "abc");
  EXPECT_EQ(first_run(100'001, 0.24), "b");
  EXPECT_EQ(first_run(100'000, 0.25), "b");
}

TEST_F(Fast, FindsAKillThatOnlyALaterCaseMakesHoweverSlowTheProgram) {
  split(add_group("abc", 1000));
  infect("a");
  behaviour = [](const std::string& run) { return run == "abc" ? failure_in("c") : pass(); };
  EXPECT_EQ(decide().verdict.killed_by, Names{"c"});
}

TEST_F(Fast, TrustsNoSingleCaseIfTheWholeProgramIsAffordable) {
  split(add_group("abc", slow));
  infect("b");
  effort.affordable_seconds = 2 * slow;
  behaviour = [](const std::string& run) { return run == "b" ? failure_in("b") : pass(); };
  EXPECT_EQ(decide().verdict.status, Status::survived);
}

TEST_F(Fast, LeavesATestThatSharesFilesWithAnotherToTheWholeSuite) {
  add_group("a");
  add_group("b");
  add_whole();
  set.groups[0].is_linked = true;
  infect("a");
  behaviour = [](const std::string& run) { return run == "ab" ? failure_in("b") : pass(); };
  const Decision decision = decide();
  EXPECT_EQ(decision.verdict.killed_by, Names{"b"});
  EXPECT_EQ(runs, Names{"ab"});
  EXPECT_TRUE(decision.footprint.is_everything);
}

TEST_F(Fast, RunsTheWholeSuiteIfALaterTestLooksUpWhatTheMutantLeaves) {
  add_group("a");
  add_group("b");
  add_whole();
  infect("a");
  behaviour = [](const std::string&) {
    Trial trial = pass();
    trial.leftovers = {"build/lock"};
    return trial;
  };
  for (const auto& [read, is_seen] : std::map<std::string, bool>{{"build/lock", true},
                                                                 {"build/lock/.", true},
                                                                 {"build/lock/pid", true},
                                                                 {"build/", true},
                                                                 {unknown_reads, true},
                                                                 {"build/locked", false},
                                                                 {"build/.", false},
                                                                 {"./", false}}) {
    runs.clear();
    set.groups[1].reads = {read};
    decide();
    EXPECT_EQ(runs.back(), is_seen ? "ab" : "a") << read;
  }
}

TEST_F(Fast, RunsTheWholeProgramIfOnlyThatIsInfected) {
  split(add_group("abc", slow));
  probe.points[point] = {{0}, {0}};
  decide();
  EXPECT_EQ(runs, Names{"abc"});
}

TEST_F(Fast, TrustsNoSingleCaseWithAMutantThatSharesState) {
  split(add_group("abcdef", slow));
  infect("abcdef");
  behaviour = [](const std::string& run) { return run.size() == 1 ? failure_in(run) : pass(); };
  EXPECT_EQ(decide(true).verdict.status, Status::survived);
  EXPECT_EQ(runs, (Names{"a", "b", "c", "d", "abcdef"}));
}

TEST_F(Fast, FindsAnEndlessLoopInOneCaseBeforeItRunsASlowProgramWhole) {
  split(add_group("abc", slow));
  infect("abc");
  fail("b", TestStatus::timeout);
  EXPECT_EQ(decide(true).verdict.status, Status::timeout);
  EXPECT_EQ(runs, (Names{"a", "b"}));
}

TEST_F(Fast, RunsAFewCommandsAsTheyAreDeclared) {
  infect(add_commands(31));
  decide();
  EXPECT_EQ(runs.size(), 31U);
}

TEST_F(Fast, MergesManyCommandsOfOneCaseEach) {
  const std::string all = add_commands(32);
  infect(all);
  decide();
  EXPECT_EQ(runs, (Names{"A", "BCDE", all.substr(5, 16), all.substr(21)}));
  runs.clear();
  decide(true);
  EXPECT_EQ(runs.size(), 32U);
  runs.clear();
  set.programs[0].framework = nullptr;
  decide();
  EXPECT_EQ(runs.size(), 32U);
}

TEST_F(Fast, GivesEachRunItsSwitchAndItsBudget) {
  split(add_group("abc", slow));
  infect("abc");
  decide();
  ASSERT_EQ(runs, (Names{"a", "bc", "abc"}));
  EXPECT_EQ(trials[0].arming.mode, Arming::Mode::mutant);
  EXPECT_EQ(trials[0].arming.point, point);
  EXPECT_EQ(trials[0].arming.step_budget, 10'100U);
  EXPECT_EQ(trials[0].arming.cpu_seconds, grace_period);
  EXPECT_EQ(trials[1].arming.step_budget, 10'060U);
  EXPECT_EQ(trials[1].arming.cpu_seconds, 0);
  EXPECT_TRUE(trials[0].fail_fast);
}

TEST_F(Fast, ForksUnlessTheMutantActsBeforeMain) {
  add_group("a");
  infect("a");
  decide();
  probe.before_main[0] = {point};
  decide();
  EXPECT_TRUE(trials.at(0).fork);
  EXPECT_FALSE(trials.at(1).fork);
}

TEST_F(Fast, CountsNoFailureThatComesBeforeTheMutantHasRun) {
  add_group("a");
  infect("a");
  Trial early = failure_in("a");
  early.header.mutant_ran = 0;
  behaviour = [&](const std::string&) { return early; };
  const Verdict verdict = decide().verdict;
  EXPECT_EQ(verdict.status, Status::error);
  EXPECT_THAT(verdict.killed_by, IsEmpty());
  EXPECT_EQ(verdict.reason, "a went wrong, before the mutant had run; the test may be flaky");
  EXPECT_FALSE(trials.at(1).fork);

  behaviour = [&](const std::string&) { return trials.back().fork ? early : pass(); };
  EXPECT_EQ(decide().verdict.status, Status::survived);
}

TEST_F(Fast, CallsATestThatCannotStartAnErrorAndNoKill) {
  add_group("a");
  infect("a");
  fail("a", TestStatus::not_started);
  const Verdict verdict = decide().verdict;
  EXPECT_EQ(verdict.status, Status::error);
  EXPECT_EQ(verdict.reason, "a went wrong");
  EXPECT_THAT(verdict.killed_by, IsEmpty());
}

class Footprints : public Fast {
protected:
  /// Every run enters functions 2 and 3 and reads a file named after it, and one named "usual".
  Footprints() {
    split(add_group("abc"));
    infect("ab");
    probe.points[2].reached = {position_of("abc"), position_of("b")};
    batch_of("b").reads = {"usual"};
    behaviour = [this](const std::string& run) {
      Trial trial =
          contains(run, "b") && status != TestStatus::passed ? failure_in("b", status) : pass();
      trial.entered = {2, 3};
      trial.reads = {run, "usual"};
      return trial;
    };
  }

  TestStatus status = TestStatus::passed;
};

TEST_F(Footprints, OfASurvivorIsWhatItsProgramTouchedBeyondTheProbe) {
  const Footprint footprint = decide().footprint;
  EXPECT_EQ(footprint.killer, std::nullopt);
  EXPECT_THAT(footprint.entered, ElementsAre(3));
  EXPECT_THAT(footprint.reads, ElementsAre("abc", "usual"));
  EXPECT_FALSE(footprint.is_everything);
}

TEST_F(Footprints, OfAKillKeepsWhatOnlyOtherTestsTouchWithoutTheMutant) {
  status = TestStatus::failed;
  probe.points[3].reached = {position_of("a")};
  EXPECT_THAT(decide().footprint.entered, ElementsAre(3));
}

TEST_F(Footprints, OfAKillIsThatOfTheOneCaseThatFails) {
  status = TestStatus::failed;
  const Footprint footprint = decide().footprint;
  EXPECT_EQ(footprint.killer, position_of("b"));
  EXPECT_THAT(footprint.entered, ElementsAre(3));
  EXPECT_THAT(footprint.reads, ElementsAre("b"));
}

TEST_F(Footprints, OfATimeoutIsThatOfTheRunThatShowedIt) {
  status = TestStatus::timeout;
  EXPECT_EQ(decide().footprint.killer, position_of("abc"));
  EXPECT_EQ(runs, Names{"abc"});
}

TEST_F(Footprints, ForAMatrixIsThatOfEveryInfectedCase) {
  status = TestStatus::failed;
  const Footprint footprint = engine().decide_for_matrix(mutant()).footprint;
  EXPECT_EQ(footprint.killer, std::nullopt);
  EXPECT_THAT(footprint.reads, ElementsAre("a", "b", "usual"));
}

TEST_F(Fast, FindsEveryKillerForAMatrixAndRunsNoMoreForASurvivor) {
  split(add_group("abcd", slow));
  infect("abc");
  engine().decide_for_matrix(mutant());
  EXPECT_EQ(runs, (Names{"a", "bc", "abcd"}));
  fail("acd");
  EXPECT_EQ(engine().decide_for_matrix(mutant()).verdict.killed_by, (Names{"a", "c"}));
}

TEST_F(Fast, AgreesWithRunningTheWholeSuiteOnRandomSuites) {
  Random random(17, 0);
  for (int round = 0; round < 300; ++round) {
    set = {};
    probe = {.points = std::vector<PointExposure>(2)};
    std::string infected;
    std::string failing;
    char name = '0';
    for (std::size_t groups = 1 + random.below(4); groups > 0; --groups) {
      std::string tests;
      for (std::size_t left = 1 + random.below(12); left > 0; --left) {
        tests += name++;
        infected += random.below(3) == 0 ? std::string{tests.back()} : "";
        failing += infected.ends_with(tests.back()) && random.below(5) == 0
                       ? std::string{tests.back()}
                       : "";
      }
      add_group(tests, static_cast<double>(random.below(2)));
    }
    for (std::uint32_t group = 0; group < set.groups.size(); ++group) {
      if (set.groups[group].tests.size() > 1 && random.below(4) != 0) {
        split(group);
      }
    }
    infect(infected);
    fail(failing);
    const Verdict verdict = decide(random.below(4) == 0).verdict;
    ASSERT_EQ(verdict.status == Status::killed, !failing.empty()) << "round " << round;
    ASSERT_TRUE(failing.empty() || contains(failing, verdict.killed_by.at(0))) << "round " << round;
  }
}

} // namespace
} // namespace assay
