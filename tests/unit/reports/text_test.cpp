// Users' text in each format: escaped, measured and shortened.
#include "reports/mutation/formats.h"
#include "reports/mutation/markdown_quality.h"
#include "reports/mutation/markdown_text.h"
#include "reports/mutation/position.h"
#include "reports/mutation/quality_summary.h"
#include "reports/mutation/remarks.h"
#include "reports/mutation/terminal.h"
#include "reports/mutation/wording.h"
#include "samples.h"
#include "support/text.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <tuple>

namespace assay {
namespace {

using testing::HasSubstr;

RunResult surviving(const std::string& file, const std::string& original,
                    const std::string& replacement) {
  RunResult result;
  result.files[file].text = original;
  add_mutant(result, "m", Status::survived, file, original, replacement);
  return result;
}

/// What is left of a long run of `letter` in a space of `bytes`.
std::string cut(char letter, std::size_t bytes) {
  return std::string(bytes - 3, letter) + "...";
}

TEST(Escaping, MarkdownProseMakesNoMarkupAndNoLink) {
  EXPECT_EQ(markdown::text("a\\`*_[]<>|~&$!"), R"(a\\\`\*\_\[\]\<\>\|\~\&\$\!)");
  EXPECT_EQ(markdown::text("@ada #12 x://www.y"), "@\u2060ada #\u206012 x:\u2060//www\u2060.y");
}

TEST(Escaping, MarkdownCodeOutgrowsItsBackticks) {
  EXPECT_EQ(markdown::code("a``b"), "``` a``b ```");
  EXPECT_EQ(markdown::code(""), "`  `");
  EXPECT_EQ(markdown::code_cell("a|b"), "`a\\|b`");
  EXPECT_EQ(markdown::block("c", "```\n"), "````c\n```\n````\n");
}

TEST(Escaping, EachFormatHasItsOwn) {
  const RunResult result = surviving("a b,c:%~é.c", "{x}[0](\x01)", "\uFFFE\uFFFF");
  EXPECT_THAT(render_github({result}), HasSubstr("file=a b%2Cc%3A%25~é.c,"));
  EXPECT_THAT(render_sarif({result}), HasSubstr("\"a%20b%2Cc%3A%25~%C3%A9.c\""));
  EXPECT_THAT(render_sarif({result}), HasSubstr("`{{x}}[0] ("));
  EXPECT_THAT(render_junit({result}), HasSubstr("`\uFFFD\uFFFD` in place of `{x}[0](\\x01)`"));
  EXPECT_EQ(on_one_line("a\nb\x1b\xff"), "a b\\x1b\uFFFD");
}

TEST(Escaping, LcovGivesEachFunctionWithALineItsOwnName) {
  RunResult result;
  result.files["f.c"] = {
      "a\nb\nc\nd\ne\n",
      {{1, true, {}}, {2, false, {}}, {4, false, {}}},
      {},
      {{{0, 1}, "operator,"}, {{2, 3}, "operator,"}, {{4, 5}, "bare"}, {{8, 9}, "last"}}};
  EXPECT_THAT(
      render_lcov({result}),
      HasSubstr("SF:f.c\nFN:1,operator comma\nFN:2,operator comma@2\nFNDA:1,operator comma\n"
                "FNDA:0,operator comma@2\nFNF:2\nFNH:1\n"));
}

TEST(Measuring, ColumnsCountUtf16Units) {
  const std::string_view text = "\uFEFFaé€😀b\n\uFEFF\x80z";
  for (const auto& [letter, line, column] :
       {std::tuple("a", 1U, 1U), {"€", 1, 3}, {"😀", 1, 4}, {"b", 1, 6}, {"z", 2, 3}}) {
    const TextPosition position = Positions(text).at(text.find(letter));
    EXPECT_EQ(position.line, line) << letter;
    EXPECT_EQ(position.column, column) << letter;
  }
}

TEST(Measuring, TablesAlignCharactersAndNotBytes) {
  EXPECT_EQ(render_table({{"a", "b"}, {"é€", "12"}, {"c", ""}}, {}), "a    b\né€  12\nc\n");
}

TEST(Shortening, LongCodeIsCutToWhatItsPlaceAllows) {
  const RunResult result = surviving("f.c", std::string(700, 'a'), std::string(700, 'b'));
  const MutantResult& one = result.mutants[0];
  EXPECT_EQ(markdown::text(std::string(601, 'a')), cut('a', 600));
  EXPECT_EQ(markdown::code(std::string(201, 'a')), fmt::format("`{}`", cut('a', 200)));
  EXPECT_EQ(markdown::in_a_line(one.mutant),
            fmt::format("`f.c:1` `m`: `{}` to `{}`", cut('a', 40), cut('b', 40)));
  EXPECT_EQ(render_in_brief(one.mutant),
            fmt::format("m  f.c:1:1  token  {}  ->  {}", cut('a', 40), cut('b', 40)));
  EXPECT_THAT(Remarks({result}).describe(one), HasSubstr(fmt::format("`{}`", cut('b', 60))));
  EXPECT_THAT(render_agent({result}),
              HasSubstr(fmt::format("   1 {0}\n```\n```diff\n- {0}\n", std::string(200, 'a'))));
}

TEST(Shortening, LongNamesAndDetailsAreCutToo) {
  RunResult result = surviving("f.c", "a", "b");
  result.tests = {std::string(300, 't')};
  result.mutants[0].exposure.reached_by = {0};
  result.mutants[0].mutant.simulates = std::string(700, 's');
  const Review review{.result = result,
                      .scoring_changes =
                          ScoringChanges{"main", {{"code", "f.c", std::string(300, 'd')}}}};
  const std::string agent = render_agent(review);
  const std::string why = "Every test passes with it. It simulates: ";
  EXPECT_THAT(agent, HasSubstr(": " + cut('d', 120)));
  EXPECT_THAT(agent, HasSubstr(": " + cut('t', 100)));
  EXPECT_THAT(agent, HasSubstr(why + cut('s', 600 - why.size())));
  EXPECT_THAT(markdown::section_on_scoring_changes(review.scoring_changes),
              HasSubstr(": " + cut('d', 200)));
  EXPECT_EQ(worth_table(result, matrix_figures_of(result), 1).at(1).at(0), cut('t', 70));
}

TEST(Wording, AChangeNeedsBothFigures) {
  EXPECT_EQ(format_change({1, 2}, {1, 4}), "-25.0");
  EXPECT_EQ(format_change({}, {1, 4}), "");
  EXPECT_EQ(format_change({1, 2}, {}), "");
}

TEST(Wording, CountsAreListedByName) {
  EXPECT_EQ(format_counts({{"logging", 1200}, {"assertion", 3}}), "assertion 3, logging 1,200");
  EXPECT_EQ(format_grades({}), "none");
  EXPECT_EQ(format_statuses({{{Status::equivalent, 2}}}), "2 proved equivalent");
}

TEST(Wording, EvenOneKillByNoTestIsMentioned) {
  EXPECT_EQ(matrix_summary({}, {.unattributed = 1}, 5).back().first, "By no one test");
}

TEST(Wording, AJudgmentSaysWhenItIsStale) {
  EXPECT_EQ(
      describe_judgment({.judgment = Judgment{true, "same"}, .standing = Standing::needs_review}),
      "judged equivalent: same (needs another look: its function has changed)");
}

TEST(Wording, NoTestIsCountedThatTheProbeDidNotSee) {
  EXPECT_EQ(why_undetected({.verdict = {Status::survived}, .exposure = {true}}),
            "every test passes with it");
}

} // namespace
} // namespace assay
