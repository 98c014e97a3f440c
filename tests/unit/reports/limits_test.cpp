// Where lists and reports are cut short.
#include "reports/mutation/formats.h"
#include "reports/mutation/markdown_quality.h"
#include "reports/mutation/terminal.h"
#include "samples.h"
#include "support/text.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <tuple>

namespace assay {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

/// One function of `lines` lines, and a mutant in `line` that survives.
RunResult long_function(std::uint32_t lines, std::uint32_t line) {
  std::string text = "\n";
  for (std::uint32_t i = 2; i < lines + 2; ++i) {
    text += fmt::format("s{};\n", i);
  }
  RunResult result;
  result.files["f.c"] = {text, {}, {}, {{{1, static_cast<std::uint32_t>(text.size())}, "f"}}};
  add_mutant(result, "m", Status::survived, "f.c", fmt::format("s{};", line), "t;");
  return result;
}

TEST(Limits, ListsAreCutAndSayHowManyMoreThereAre) {
  const RunResult sixteen = crowded_result(16);
  Review review = crowded_review(sixteen);
  review.most_survivors = 6;
  expect_as_in("crowded.md", render_markdown(review));
  review.most_survivors = 1;
  expect_as_in("crowded_agent.md", render_agent(review));
  const RunResult twenty_one = crowded_result(21);
  Review for_terminal = crowded_review(twenty_one);
  for_terminal.most_survivors = 2;
  expect_as_in("crowded.txt", render_terminal(for_terminal));
}

TEST(Limits, AListThatJustFitsIsWhole) {
  EXPECT_THAT(render_markdown(crowded_review(crowded_result(15))), Not(HasSubstr("\nAnd ")));
  const RunResult five = crowded_result(5);
  EXPECT_THAT(markdown::section_on_suites(five), HasSubstr("kills 5 mutants:\n"));
  EXPECT_THAT(render_comparison(five, 5, {}), EndsWith("k4  04.c:1:14  token  1  ->  2\n"));
  EXPECT_THAT(render_matrix(five, 5, {}), Not(HasSubstr("more")));
}

TEST(Limits, NoKillIsUniqueBesideARefusedSuiteAndALongRefusalIsCut) {
  RunResult result = crowded_result(1);
  result.comparison.push_back({"broken", "1\n2\n3\n4\n5\n6\n7\n8\n"});
  EXPECT_THAT(render_comparison(result, 5, {}), Not(HasSubstr("Only ")));
  EXPECT_THAT(markdown::section_on_suites(result), EndsWith("7\n8\n```\n\n"));
  result.comparison.back().refusal += "9\n";
  EXPECT_THAT(markdown::section_on_suites(result), EndsWith("7\n8\n...\n```\n\n"));
}

TEST(Limits, TheTerminalCanShowEverythingOrNoSurvivor) {
  const RunResult result = crowded_result(21);
  Review review = crowded_review(result);
  EXPECT_EQ(review.findings_to_show().size(), 20U);
  review.most_survivors = std::nullopt;
  const std::string all = render_terminal(review);
  EXPECT_THAT(all, Not(HasSubstr("--all")));
  EXPECT_THAT(all, HasSubstr("T19, T20\n"));
  EXPECT_THAT(all, HasSubstr("k20  20.c"));
  review.most_survivors = 0;
  const std::string none = render_terminal(review);
  EXPECT_THAT(none, testing::StartsWith("21 went undetected;"));
  EXPECT_THAT(none, Not(HasSubstr("and 21 more")));
}

TEST(Limits, TheTestsOfOneMutantAreCut) {
  RunResult result = crowded_result(21);
  MutantResult& one = result.mutants[0];
  one.verdict.killed_by = result.tests;
  one.exposure.reached_by.assign(21, 3);
  const std::string shown = render_shown(result, one, true, {});
  EXPECT_THAT(shown, HasSubstr("T19 and 1 more\nReached by"));
  EXPECT_THAT(shown, HasSubstr("T3 and 1 more\nEvidence"));
  EXPECT_TRUE(contains(render_html({result}), "T3, T4 and 16 more"));
}

TEST(Limits, MarkdownHasThirtyGroups) {
  RunResult result = crowded_result(16);
  int number = 10;
  for (MutantResult& one : result.mutants) {
    one.mutant.group = std::to_string(++number);
  }
  const std::string text = render_markdown({result});
  EXPECT_THAT(text, HasSubstr("group `40`"));
  EXPECT_THAT(text, Not(HasSubstr("group `41`")));
}

TEST(Limits, MarkdownFitsInAComment) {
  RunResult result = long_function(1, 2);
  result.mutants[0].mutant.simulates = std::string(500, 'x');
  result.mutants.resize(110, MutantResult(result.mutants[0]));
  const std::string text = render_markdown({.result = result, .most_survivors = std::nullopt});
  EXPECT_THAT(text.size(), testing::AllOf(testing::Gt(59'300U), testing::Lt(60'300U)));
  EXPECT_TRUE(contains(text, " of 110 undetected mutants."));
}

TEST(Limits, MarkdownListsFirstTheFilesWithMostSurvivors) {
  RunResult result = crowded_result(2);
  result.mutants[1].verdict.status = Status::no_coverage;
  EXPECT_THAT(render_markdown({result}), HasSubstr("| `01.c` | 100.0% | 50.0% | 1 | 0 |\n"
                                                   "| `00.c` | 100.0% | 50.0% | 0 | 1 |\n"));
}

TEST(Limits, ALongRemovalIsCutInEachFormat) {
  RunResult result = long_function(12, 2);
  result.mutants[0].mutant.edits[0].original = trim(result.files["f.c"].text);
  EXPECT_THAT(render_terminal({result}), HasSubstr("- s5;\n       - (8 more)\n"));
  EXPECT_THAT(render_junit({result}), HasSubstr("- s11;\n       - (2 more)\n"));
  EXPECT_THAT(render_markdown({result}), HasSubstr("- s7;\n- (6 more lines)\n+ t;\n"));
}

TEST(Limits, SarifKeepsToWhatGitHubStores) {
  RunResult result = long_function(1, 2);
  result.mutants.resize(5002, MutantResult(result.mutants[0]));
  int number = 0;
  for (MutantResult& one : result.mutants) {
    one.mutant.id = std::to_string(++number);
  }
  result.mutants.back().mutant.evidence = "empirical";
  const Json run = Json::parse(render_sarif({result}))["runs"][0];
  ASSERT_EQ(run["results"].size(), 5000U);
  EXPECT_EQ(run["results"][0]["partialFingerprints"]["primaryLocationLineHash"], "5002:1");
  EXPECT_THAT(run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"].dump(),
              HasSubstr("Left out: 2 undetected mutants"));
  const Json all = Json::parse(render_sarif({.result = result, .most_survivors = std::nullopt}));
  EXPECT_EQ(all["runs"][0]["results"].size(), 5002U);
}

TEST(Limits, GitHubGetsTenWarningsAndTheNumberOfTheRest) {
  RunResult result = crowded_result(16);
  for (MutantResult& one : result.mutants) {
    one.mutant.evidence = "speculative";
  }
  const std::string text = render_github({result});
  EXPECT_EQ(split_lines(text).size(), 11U);
  EXPECT_THAT(text, HasSubstr("Without an annotation: 6 undetected mutants."));
}

TEST(Lcov, LinesAgreeWithTheirBranchesAndFunctions) {
  RunResult result;
  const std::string text = "f()\n{\nif (a &&\nb &&\nc) x;\ng(); if (d) y;\n[] {\nz; };\nw;\n}\n";
  const auto at = [&](const char* part) { return static_cast<std::uint32_t>(text.find(part)); };
  result.files["f.c"] = {
      text,
      {{3, true, {0, 1}}, {5, false}, {6, true}, {7, false}, {8, false}, {9, true}},
      {{3, true}, {4, true}, {5, true}, {5, false}, {6, false}},
      {{{at("{"), at("w;") + 4}, "f"}, {{at("{\nz"), at("};")}, "lambda"}}};
  const std::string records = render_lcov({result});
  EXPECT_THAT(records, HasSubstr("FN:2,f\nFNDA:2,f\nFNF:1\n"));
  EXPECT_THAT(records,
              HasSubstr("DA:2,2\nDA:3,2\nDA:4,1\nDA:5,1\nDA:6,1\nDA:7,0\nDA:8,0\nDA:9,1\n"));
  EXPECT_THAT(records, HasSubstr("BRDA:6,0,0,0\nBRDA:6,0,1,1\nBRF:6\nBRH:4\n"));
}

TEST(Fidelity, IsGivenInNoFormatIfMostTestsCannotBeRead) {
  RunResult result = plain_result();
  result.inspected.assign(2, {.name = "unread", .doubt = "it calls through a pointer"});
  result.inspected.push_back({.name = "read", .assertions = {{.grade = Grade::strict}}});
  const char* why = "most of the tests or assertions cannot be read";
  EXPECT_THAT(render_terminal({result}), HasSubstr(why));
  EXPECT_THAT(render_markdown({result}), HasSubstr(why));
  EXPECT_THAT(render_inspection(result.inspected, false, {}), HasSubstr(why));
  EXPECT_THAT(render_agent({result}), Not(HasSubstr("fidelity 100")));
  EXPECT_THAT(render_json({result}), HasSubstr(R"("fidelity": null)"));
  result.scope = "a change";
  EXPECT_FALSE(check_gates({.min_fidelity = 0.5}, result, {}, {}).at(0).passed);
  result.inspected.erase(result.inspected.begin());
  EXPECT_THAT(render_agent({result}), HasSubstr("fidelity 100"));
}

TEST(AgentLimits, ALongFunctionIsShownOnlyAroundTheMutant) {
  for (const auto& [lines, line, first, last] :
       {std::tuple(40, 30, 2, 41), {41, 30, 10, 40}, {41, 5, 2, 15}, {41, 40, 20, 42}}) {
    const std::string text = render_agent({long_function(lines, line)});
    EXPECT_THAT(text, HasSubstr(fmt::format("```cpp\n{0:>4} s{0};\n", first)));
    EXPECT_THAT(text, HasSubstr(fmt::format("{0:>4} s{0};\n```\n", last)));
    EXPECT_THAT(text, HasSubstr("Nearest tests: none\n"));
  }
}

TEST(AgentLimits, NamesThreeTestsOfTheNearestLineTheNarrowestFirst) {
  RunResult result = long_function(9, 5);
  result.tests = {"Far", "Wide", "A", "B", "C", "Later"};
  result.files["f.c"].lines = {
      {2, true, {0, 1}}, {4, true, {1, 2, 3, 4}}, {5, false, {}}, {6, true, {5}}};
  EXPECT_THAT(render_agent({result}), HasSubstr("Nearest tests: A, B, C\n"));
}

TEST(AgentLimits, NeverExceedsItsBytesAndEndsWithAWholeLine) {
  const RunResult result = crowded_result(2);
  const std::string whole = render_agent({result});
  const auto within = [&](std::size_t bytes) {
    return render_agent({.result = result, .most_bytes = bytes});
  };
  const std::string footer =
      "Shown: 1 of 2 undetected mutants. `--max-bytes` and `--all` give more.\n";
  const std::size_t weak_tests = whole.find("Tests that cannot fail");
  const std::size_t second = whole.find("## 2.");
  const std::size_t first_line = whole.find('\n') + 1;
  EXPECT_EQ(within(whole.size() + footer.size()), whole);
  EXPECT_EQ(within(whole.size() + footer.size() - 1), whole.substr(0, weak_tests));
  const std::string first =
      whole.substr(0, second) + "To check just these, in seconds: `assay run --mutant s0`\n\n";
  EXPECT_EQ(within(first.size() + footer.size()), first + footer);
  EXPECT_THAT(within(first.size() + footer.size() - 1), HasSubstr("Shown: 0 of 2"));
  EXPECT_EQ(within(first_line), whole.substr(0, first_line));
  EXPECT_EQ(within(first_line + 1), whole.substr(0, first_line + 1));
}

} // namespace
} // namespace assay
