#include "analysis/fidelity.h"
#include "analysis/score.h"
#include "analysis/suite_comparison.h"
#include "analysis/test_worth.h"
#include "tests/scratch.h"
#include "tests/unit/analysis/results.h"

namespace assay {
namespace {

using testing::Key;
using testing::Pair;

std::string summary(const Figures& figures) {
  return fmt::format("lines {}, branches {}, score {}", fraction(figures.lines),
                     fraction(figures.branches), fraction(figures.score.ratio()));
}

std::string summary(const NamedScores& scores) {
  std::string text;
  for (const auto& [name, score] : scores) {
    text += fmt::format("{} {};", name, fraction(score.ratio()));
  }
  return text;
}

TEST(Ratio, IsRoundedButNeverToAllOrNothing) {
  EXPECT_EQ(Ratio().percent(), std::nullopt);
  EXPECT_EQ(Ratio().rounded_percent(), std::nullopt);
  EXPECT_EQ((Ratio{1, 16}.percent()), 6.25);
  for (const auto& [ratio, percent] : {std::pair(Ratio{2, 3}, 66.7),
                                       {{0, 1}, 0},
                                       {{1, 1}, 100},
                                       {{1, 9999}, 0.1},
                                       {{9998, 9999}, 99.9}}) {
    EXPECT_EQ(ratio.rounded_percent(), percent);
  }
}

TEST(Score, KeepsProofsApartFromJudgments) {
  Score score{{{Status::killed, 8},
               {Status::timeout, 4},
               {Status::survived, 2},
               {Status::no_coverage, 1},
               {Status::equivalent, 5},
               {Status::invalid, 50}}};
  score.add({.verdict = {Status::survived}, .proof = "the same code"});
  score.add({.verdict = {Status::survived}, .judgment = Judgment{true}});
  EXPECT_EQ(score.judged, 1U);
  EXPECT_EQ(score.proved(), 6U);
  EXPECT_EQ(score.total(), 22U);
  EXPECT_EQ(score.count(Status::error), 0U);
  EXPECT_EQ(fraction(score.ratio()), "12/15");
  EXPECT_EQ(fraction(score.ratio_without_judgments()), "12/16");
}

TEST(Figures, AddUpOverTheFilesThatHaveAny) {
  RunResult result{
      .mutants = {mutant_named("", Status::killed), mutant_named("", Status::survived)}};
  result.files["b.c"] = {.lines = {{1, true}, {2, false}}, .branches = {{1, true}}};
  result.files["c.c"] = {.lines = {{1, true}}, .branches = {{1, false}}};
  result.files["empty.c"];
  EXPECT_EQ(summary(figures_of(result)), "lines 2/3, branches 1/2, score 1/2");
  const auto by_file = figures_by_file(result);
  ASSERT_THAT(by_file, ElementsAre(Key("a.c"), Key("b.c"), Key("c.c")));
  EXPECT_EQ(summary(by_file.at("a.c")), "lines 0/0, branches 0/0, score 1/2");
  EXPECT_EQ(summary(by_file.at("b.c")), "lines 1/2, branches 1/1, score 0/0");
}

TEST(Figures, AreSplitByEvidenceAndByGroup) {
  RunResult result{.mutants = {mutant_named("", Status::killed),
                               mutant_named("", Status::survived, "pattern"),
                               mutant_named("", Status::ignored, "empirical")}};
  result.mutants[1].mutant.group = "bounds";
  EXPECT_EQ(summary(scores_by_evidence(result)), "pattern 0/1;generic 1/1;");
  EXPECT_EQ(summary(scores_by_group(result)), "bounds 0/1;");
}

TEST(Figures, CountWhatWasLeftOutByItsReason) {
  RunResult result{.left_out_files = {{"a.c", "test"}, {"b.c", "test"}, {"c.c", "vendored"}}};
  for (const char* reason : {"", "logging", "comment: slow", "comment: old"}) {
    result.mutants.push_back({{.ignored_because = reason}});
  }
  EXPECT_THAT(ignored_by_reason(result), ElementsAre(Pair("comment", 2), Pair("logging", 1)));
  EXPECT_THAT(left_out_by_reason(result), ElementsAre(Pair("test", 2), Pair("vendored", 1)));
}

TEST(Figures, AMutantBelongsToTheFunctionOfItsFirstByte) {
  RunResult result;
  const FunctionSpan* function = &result.files["a.c"].functions.emplace_back(FunctionSpan{{5, 9}});
  const auto at = [&](const char* file, std::uint32_t offset) {
    return function_of({.file = file, .edits = {{file, offset}}}, result);
  };
  EXPECT_THAT((std::array{at("a.c", 4), at("a.c", 5), at("a.c", 8), at("a.c", 9), at("b.c", 5)}),
              ElementsAre(nullptr, function, function, nullptr, nullptr));
  EXPECT_EQ(function_of({.file = "a.c"}, result), nullptr);
}

TEST(Fidelity, IsTheShareOfStrictAssertionsInTestsThatRun) {
  std::vector tests{test_with("", {Grade::strict, Grade::strict, Grade::blurry, Grade::weak}),
                    test_with("", {Grade::vacuous, Grade::contract, Grade::opaque}),
                    test_with("", {Grade::strict})};
  tests[2].skipped_because = "disabled";
  const Fidelity fidelity = fidelity_of(tests);
  EXPECT_EQ(fraction(fidelity.ratio()), "2/5");
  EXPECT_THAT(fidelity.tests, ElementsAre(Pair(TestVerdict::ok, 2), Pair(TestVerdict::skipped, 1)));
  EXPECT_EQ(fraction(Fidelity().ratio()), "0/0");
}

TEST(Fidelity, PutsTheWorstTestsFirstAndLeavesOutTheSound) {
  const std::vector<InspectedTest> tests{
      {.name = "skipped", .skipped_because = "disabled"},
      test_with("opaque", {Grade::opaque}),
      test_with("sound", {Grade::strict, Grade::contract, Grade::relational, Grade::structural}),
      test_with("blurry", {Grade::blurry}),
      test_with("weak", {Grade::weak}),
      test_with("partly opaque", {Grade::strict, Grade::opaque}),
      test_with("partly vacuous", {Grade::strict, Grade::vacuous}),
      test_with("empty", {}),
      test_with("vacuous", {Grade::vacuous})};
  std::string names;
  for (const InspectedTest* test : tests_to_look_at(tests)) {
    names += fmt::format("{};", test->name);
  }
  EXPECT_EQ(names, "empty;vacuous;partly vacuous;blurry;weak;partly opaque;opaque;skipped;");
}

TEST(Suites, AreScoredByTheirOwnVerdictsAndTheSharedJudgments) {
  using enum Status;
  RunResult result{
      .mutants = {mutant_named("a", killed, "pattern"), mutant_named("proved", survived),
                  mutant_named("witnessed", survived), mutant_named("judged", survived),
                  mutant_named("outdated", survived)}};
  result.mutants[1].proof = result.mutants[2].proof = "the same code";
  result.mutants[2].witness = Witness{Search::found};
  result.mutants[3].judgment = result.mutants[4].judgment = Judgment{true};
  result.mutants[4].standing = Standing::needs_review;
  result.files["a.c"] = {.lines = {{}, {}, {}}, .branches = {{}, {}}};
  result.comparison = {{.inspected = {test_with("", {Grade::strict})},
                        .lines_covered = 2,
                        .branches_covered = 1,
                        .statuses = std::vector(5, survived)}};
  const std::vector<SuiteFigures> columns = figures_by_suite(result);
  ASSERT_EQ(columns.size(), 1U);
  EXPECT_EQ(columns[0].suite, result.comparison.data());
  EXPECT_EQ(summary(columns[0].figures), "lines 2/3, branches 1/2, score 0/3");
  EXPECT_EQ(summary(columns[0].by_evidence), "pattern 0/1;generic 0/2;");
  EXPECT_EQ(fraction(columns[0].fidelity.ratio()), "1/1");
}

TEST(Suites, ListWhatOnlyTheyKillWithKnownDefectsFirst) {
  using enum Status;
  RunResult result{.mutants = {mutant_named("plain", killed),
                               mutant_named("pattern", killed, "pattern"),
                               mutant_named("known", killed, "speculative"),
                               mutant_named("both", killed), mutant_named("other", killed)}};
  result.mutants[2].mutant.operator_name = catalog_operator;
  result.comparison = {{.refusal = "a test fails", .statuses = std::vector(5, killed)},
                       {.statuses = {killed, timeout, killed, killed, survived}},
                       {.statuses = {survived, survived, no_coverage, killed, killed}}};
  const std::vector<SuiteFigures> columns = figures_by_suite(result);
  EXPECT_EQ(id_list(columns.at(0).unique_kills), "");
  EXPECT_EQ(id_list(columns.at(1).unique_kills), "known pattern plain");
  EXPECT_EQ(id_list(columns.at(2).unique_kills), "other");
}

/// The tests are named by letters from "a" to "e", and each word holds one mutant's killers.
RunResult matrix_of(const std::vector<std::string>& killers) {
  RunResult result{.tests = {"a", "b", "c", "d", "e"}};
  for (const std::string& word : killers) {
    Verdict& verdict = result.mutants.emplace_back(mutant_named("", Status::killed)).verdict;
    for (const char test : word) {
      verdict.killed_by.emplace_back(1, test);
    }
  }
  return result;
}

TEST(TestWorth, CountsKillsAndFindsDuplicates) {
  RunResult result = matrix_of({"a", "cba", "bc", "z", "d"});
  result.mutants[1].verdict.crashed = {"a", "b"};
  result.mutants[2].verdict.crashed = {"b"};
  result.mutants[4].verdict.status = Status::survived;
  const MatrixFigures figures = matrix_figures_of(result);
  const auto worth = [](std::size_t kills, std::size_t unique, std::size_t crashes,
                        std::optional<TestIndex> twin) {
    return testing::FieldsAre(kills, unique, crashes, twin);
  };
  ASSERT_THAT(figures.tests, ElementsAre(worth(2, 1, 1, {}), worth(2, 0, 2, {}), worth(2, 0, 0, 1),
                                         worth(0, 0, 0, {}), worth(0, 0, 0, {})));
  EXPECT_EQ(figures.unattributed, 1U);
  EXPECT_EQ(fraction(figures.subsuming), "2/3");
}

TEST(TestWorth, OnlyDetectsCrashesIfItHasKillsAndAllAreCrashes) {
  EXPECT_TRUE((TestWorth{.kills = 1, .crash_kills = 1}.only_detects_crashes()));
  EXPECT_FALSE((TestWorth{.kills = 2, .crash_kills = 1}.only_detects_crashes()));
  EXPECT_FALSE(TestWorth().only_detects_crashes());
}

TEST(TestWorth, AMutantIsSubsumedByOneWithOnlySomeOfItsKillers) {
  EXPECT_EQ(fraction(matrix_figures_of(matrix_of({"abc", "cb", "bc", "bd", "e", "ae"})).subsuming),
            "3/3");
}

TEST(TestWorth, TheSubsetKillsAllAndHasNoNeedlessTest) {
  const auto subset_for = [](const std::vector<std::string>& killers) {
    return matrix_figures_of(matrix_of(killers)).subset;
  };
  EXPECT_THAT(matrix_figures_of({}).subset, IsEmpty());
  EXPECT_THAT(subset_for({}), IsEmpty());
  EXPECT_THAT(subset_for({"a", "be", "ce"}), ElementsAre(0, 4));
  // The first choice is "a", whose mutants the later choices kill too.
  EXPECT_THAT(subset_for({"ab", "ac", "bd", "ce"}), ElementsAre(1, 2));
}

} // namespace
} // namespace assay
