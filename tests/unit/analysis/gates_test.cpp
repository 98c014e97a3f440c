// Gates, and the baseline that some of them compare with.
#include "analysis/earlier_result.h"
#include "analysis/gates.h"
#include "support/hash.h"
#include "tests/scratch.h"
#include "tests/unit/analysis/results.h"

namespace assay {
namespace {

using testing::FieldsAre;
using testing::Pair;
using enum Status;

/// 2 of 3 mutants detected, 3 of 4 lines covered, and 7 of 100 assertions strict.
RunResult typical_result() {
  RunResult result{.mutants = {mutant_named("a", killed, "empirical"),
                               mutant_named("b", survived, "pattern"), mutant_named("c", timeout)}};
  result.files["a.c"].lines = {{1, true}, {2, true}, {3, true}, {4, false}};
  result.inspected = {test_with("", std::vector(7, Grade::strict)),
                      test_with("", std::vector(93, Grade::weak))};
  return result;
}

std::string outcome(const Gates& gates, const RunResult& result = typical_result(),
                    const std::optional<SinceEarlier>& since = {},
                    const std::optional<ScoringChanges>& scoring_changes = {}) {
  std::string text;
  for (const GateResult& one : check_gates(gates, result, since, scoring_changes)) {
    text += fmt::format("{} {}: {}", one.gate, one.passed ? "passes" : "fails", one.detail);
  }
  return text;
}

TEST(Gates, SayThatASamplesScoreIsAnEstimate) {
  RunResult result = typical_result();
  result.sample = {1, 3};
  EXPECT_EQ(outcome({.min_score = 60}, result),
            "--min-score 60 passes: the estimated score is 66.7%");
}

TEST(Gates, HoldForUndoneHunksAndForTheOthersApart) {
  RunResult result = typical_result();
  result.mutants.emplace_back(mutant_named("undo-1", killed)).mutant.operator_name = undo_operator;
  EXPECT_EQ(
      outcome({.min_score = 70}, result),
      "--min-score 70 fails: the score is 75.0%, but the tests notice 2 of 3 ordinary mutants");
  result.mutants.back().verdict.status = survived;
  EXPECT_EQ(outcome({.min_score = 50}, result),
            "--min-score 50 fails: the score is 50.0%, but the tests notice 0 of 1 undone hunk");
}

TEST(Gates, CompareFiguresAsTheyArePrinted) {
  EXPECT_EQ(outcome({}), "");
  EXPECT_EQ(outcome({.min_score = 66.7}), "--min-score 66.7 passes: the score is 66.7%");
  EXPECT_EQ(outcome({.min_score = 66.8}), "--min-score 66.8 fails: the score is 66.7%");
  EXPECT_EQ(outcome({.min_coverage = 76}), "--min-coverage 76 fails: the line coverage is 75.0%");
}

TEST(Gates, TakeFidelityAsAShareOrAPercentage) {
  for (const auto& [least, word] : {std::pair(0.07, "passes"),
                                    {0.0701, "fails"},
                                    {1, "fails"},
                                    {1.5, "passes"},
                                    {7, "passes"},
                                    {7.1, "fails"}}) {
    EXPECT_EQ(outcome({.min_fidelity = least}),
              fmt::format("--min-fidelity {} {}: the fidelity is 7.0%", least, word));
  }
}

TEST(Gates, WithNothingToMeasureFailAProjectButNotAChange) {
  const RunResult change{.scope = "a change"};
  EXPECT_EQ(outcome({.min_score = 1}, {}), "--min-score 1 fails: there is no score to compare");
  EXPECT_EQ(outcome({.min_score = 0}, {}), "--min-score 0 passes: there is no score to compare");
  for (const Gates& gates : {Gates{.min_score = 1}, {.min_coverage = 1}, {.min_fidelity = 1}}) {
    EXPECT_THAT(outcome(gates, {}), HasSubstr("fails"));
    EXPECT_THAT(outcome(gates, change), HasSubstr("passes"));
  }
}

TEST(Gates, LimitHowFarCoverageIsAboveTheScore) {
  EXPECT_EQ(outcome({.max_gap = 8.3}),
            "--max-gap 8.3 passes: line coverage is 8.3 points above the score");
  EXPECT_THAT(outcome({.max_gap = 8.2}), HasSubstr("fails"));
  RunResult result = typical_result();
  result.files["a.c"].lines = {{1, true}, {2, true}, {3, false}};
  EXPECT_EQ(outcome({.max_gap = 0}, result),
            "--max-gap 0 passes: line coverage is 0.0 points above the score");
  result.files["a.c"].lines = {{1, false}};
  EXPECT_EQ(outcome({.max_gap = 0}, result),
            "--max-gap 0 passes: line coverage is 66.7 points below the score");
  for (const RunResult& half : {RunResult{.files = result.files}, {.mutants = result.mutants}}) {
    EXPECT_EQ(outcome({.max_gap = 0}, half),
              "--max-gap 0 passes: there are no two figures to compare");
  }
}

TEST(Gates, TakeEverySurvivorForNewWithoutABaseline) {
  EXPECT_EQ(outcome({.no_new_survivors = true}),
            "--no-new-survivors fails: 1 mutant newly undetected: b");
  EXPECT_EQ(outcome({.no_new_survivors = true}, typical_result(), SinceEarlier()),
            "--no-new-survivors passes: 0 mutants newly undetected");
}

TEST(Gates, RequireALevelOfEvidenceAndTheStrongerOnes) {
  EXPECT_EQ(outcome({.require_killed = "empirical"}),
            "--require-killed empirical passes: 0 of 1 mutant went undetected");
  EXPECT_EQ(outcome({.require_killed = "pattern"}),
            "--require-killed pattern fails: 1 of 2 mutants went undetected: b");
  EXPECT_EQ(
      outcome({.require_killed = "pattern"}, {}),
      "--require-killed pattern passes: there is no mutant of that level, so this checks nothing");
}

TEST(Gates, NameAtMostTenMutants) {
  const RunResult result{.mutants = std::vector(11, mutant_named("x", survived))};
  for (const Gates& gates : {Gates{.no_new_survivors = true}, {.require_killed = "generic"}}) {
    EXPECT_THAT(outcome(gates, result),
                testing::EndsWith(": x, x, x, x, x, x, x, x, x, x and 1 more"));
  }
}

TEST(Gates, ForbidScoringChangesOnlyIfAskedTo) {
  const Gates fixed{.fixed_goalposts = true};
  const ScoringChanges moved{"main", {{"code"}}};
  EXPECT_EQ(outcome(fixed, {}, {}, moved),
            "--fixed-goalposts fails: 1 change to what is scored since main");
  EXPECT_EQ(outcome(fixed, {}, {}, ScoringChanges{"main"}),
            "--fixed-goalposts passes: 0 changes to what is scored since main");
  EXPECT_EQ(outcome(fixed), "");
  EXPECT_EQ(outcome({}, {}, {}, moved), "");
}

Json earlier_run() {
  return Json::parse(R"({"schema": 1,
    "coverage": {"lines": {"covered": 1, "total": 2}, "branches": {"covered": 3, "total": 4}},
    "score": {"detected": 5, "total": 9, "equivalent": 2},
    "mutants": [{"id": "a", "status": "killed", "file": "a.c"},
                {"id": "b", "status": "survived"},
                {"id": "c", "status": "equivalent", "equivalent_by": "judgment"},
                {"id": "d", "status": "equivalent", "equivalent_by": "proof"}]})");
}

TEST(Baseline, IsReadFromARunsJson) {
  Json run = earlier_run();
  run["files"] = {{{"file", "a.c"}, {"hash", "1234"}}, {{"file", "b.c"}}};
  const EarlierResult baseline = parse_earlier_result("old.json", run.dump());
  EXPECT_EQ(fraction(baseline.lines), "1/2");
  EXPECT_EQ(fraction(baseline.branches), "3/4");
  EXPECT_EQ(fraction(baseline.score), "5/7");
  EXPECT_FALSE(baseline.is_partial);
  EXPECT_THAT(baseline.statuses, ElementsAre(Pair("a", killed), Pair("b", survived),
                                             Pair("c", equivalent), Pair("d", equivalent)));
  EXPECT_THAT(baseline.files, ElementsAre(Pair("a", "a.c"), Pair("b", "")));
  EXPECT_THAT(baseline.judged, ElementsAre("c"));
  EXPECT_THAT(baseline.hashes, ElementsAre(Pair("a.c", "1234")));
}

TEST(Baseline, OfAPartOfTheProjectHasNoFiguresToCompare) {
  for (const char* key : {"scope", "chosen_from"}) {
    Json run = earlier_run();
    run[key] = 1;
    EXPECT_FALSE(compare_with(parse_earlier_result("old.json", run.dump()), {}).figures_compare)
        << key;
  }
  EXPECT_FALSE(compare_with({}, {.chosen_from = 1}).figures_compare);
  EXPECT_FALSE(compare_with({}, {.scope = "a change"}).figures_compare);
  EXPECT_TRUE(compare_with({}, {}).figures_compare);
}

TEST(Baseline, SaysWhyItCannotBeRead) {
  EXPECT_THAT([] { parse_earlier_result("old.json", R"({"schema": 2})"); },
              testing::ThrowsMessage<Error>(
                  testing::StrEq("old.json has schema 2, and this assay reads 1. Upgrade assay.")));
  EXPECT_THAT([] { parse_earlier_result("old.json", "{}"); },
              testing::ThrowsMessage<Error>(
                  testing::StrEq("old.json is not the result of a run: key 'schema' not "
                                 "found.\nWrite a baseline with 'assay run --json FILE'.")));
}

TEST(Baseline, ShowsWhichMutantsChangedSides) {
  const RunResult result{.mutants = {mutant_named("lost", survived),
                                     mutant_named("added", survived),
                                     mutant_named("still", survived), mutant_named("won", killed),
                                     mutant_named("kept", killed), mutant_named("caught", killed)}};
  const SinceEarlier since = compare_with(
      {{{"lost", killed}, {"still", no_coverage}, {"won", survived}, {"kept", timeout}}}, result);
  EXPECT_EQ(id_list(since.newly_surviving), "lost added");
  EXPECT_EQ(id_list(since.newly_killed), "won");
  EXPECT_EQ(since.earlier(result.mutants[0]), "killed");
  EXPECT_EQ(since.earlier(result.mutants[1]), "new");
}

TEST(ScoringChanges, MoveWithNewSuppressionsAndJudgments) {
  RunResult result;
  for (const char* id : {"never counted", "first", "on the same line"}) {
    result.mutants.emplace_back(mutant_named(id, ignored)).mutant.ignored_because = id;
  }
  for (const char* id : {"old", "new"}) {
    result.mutants.emplace_back(mutant_named(id, survived)).judgment = Judgment{true, "same"};
  }
  const EarlierResult before{
      .files = {{"first", "a.c"}, {"on the same line", "a.c"}, {"new", "a.c"}}, .judged = {"old"}};
  const ScoringChanges scoring_changes = scoring_changes_since({before}, result);
  EXPECT_EQ(scoring_changes.reference, "the baseline");
  EXPECT_THAT(scoring_changes.changes,
              ElementsAre(FieldsAre("suppression", "a.c:1", "now ignored (first)"),
                          FieldsAre("judgment", "a.c:1", "new was judged equivalent: same")));
}

TEST(ScoringChanges, BlameLostMutantsOnTheCodeIfItChangedAndElseOnTheConfiguration) {
  const RunResult result{.files = {{"a.c", {"same"}}, {"b.c", {"new"}}},
                         .mutants = {mutant_named("kept", killed)}};
  SinceEarlier since{
      {.files = {{"kept", "a.c"}, {"1", "a.c"}, {"2", "a.c"}, {"3", "b.c"}, {"4", "c.c"}},
       .hashes = {{"a.c", hash_of("same")}, {"b.c", hash_of("old")}, {"c.c", "gone"}}}};
  EXPECT_THAT(scoring_changes_since(since, result).changes,
              ElementsAre(FieldsAre("code", "b.c", "code under test has changed"),
                          FieldsAre("configuration", "a.c", "it has lost 2 mutants that counted"),
                          FieldsAre("configuration", "c.c", "it has lost 1 mutant that counted")));
  since.figures_compare = false;
  EXPECT_THAT(scoring_changes_since(since, result).changes, IsEmpty());
}

} // namespace
} // namespace assay
