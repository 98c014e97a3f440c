#include "analysis/survivors.h"
#include "reports/mutation/diff.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/json.h"
#include "reports/mutation/verification.h"
#include "reports/mutation/wording.h"
#include "tests/scratch.h"

namespace assay {
namespace {

RunResult result_with(const std::map<Status, int>& counts) {
  RunResult result;
  result.files["a.c"];
  for (const auto& [status, count] : counts) {
    result.mutants.insert(result.mutants.end(), count,
                          {.mutant = {.file = "a.c"}, .verdict = {status}});
  }
  return result;
}

TEST(Score, FollowsTheContractsFormula) {
  const OrderedJson score = json_of_score(result_with({{Status::killed, 8},
                                                       {Status::timeout, 1},
                                                       {Status::survived, 10},
                                                       {Status::no_coverage, 2},
                                                       {Status::equivalent, 1},
                                                       {Status::invalid, 5},
                                                       {Status::ignored, 5},
                                                       {Status::error, 5}}));
  EXPECT_EQ(score["detected"], 9);
  EXPECT_EQ(score["total"], 22);
  EXPECT_EQ(score["equivalent"], 1);
  EXPECT_EQ(score["percent"], 42.9);
}

TEST(Score, IsNullForNothingAndNeverRoundsUpToPerfect) {
  EXPECT_TRUE(json_of_score(result_with({{Status::equivalent, 1}}))["percent"].is_null());
  EXPECT_EQ(format_percent({9999, 10000}), "99.9%");
  EXPECT_EQ(format_percent({1, 10000}), "0.1%");
}

TEST(Diff, ShowsWholeLinesWithoutTheirIndentation) {
  const auto text_of = [](const std::string& /*file*/) { return "{\r\n    a > b;\r\n}"; };
  Mutant mutant{.file = "a.c", .line = 2, .edits = {{"a.c", 9, ">", ">="}}};
  EXPECT_EQ(render_edits(mutant, text_of, {}), "     2 - a > b;\n       + a >= b;\n");
  mutant.edits.push_back({"a.c", 7, "a", "c"});
  EXPECT_EQ(render_edits(mutant, text_of, {}), "     2 - a > b;\n       + c >= b;\n");
}

TEST(Markdown, FitsAComment) {
  RunResult result;
  result.files["a.c"].text = std::string(300, 'x');
  result.mutants.resize(2000,
                        {{.id = "id", .file = "a.c", .line = 1, .edits = {{"a.c", 0, "x", "y"}}},
                         {Status::survived}});
  const std::string text = render_markdown({.result = result, .most_survivors = std::nullopt});
  EXPECT_LT(text.size(), 65'536U);
  EXPECT_THAT(text, HasSubstr(" of 2,000 undetected mutants."));
}

TEST(Verification, FailsOnADisagreementOrAControl) {
  Verification verification{
      .controls = {{.expected = Status::killed, .verdict = {Status::killed}}},
      .comparisons = {{.fast = {Status::timeout}, .rebuild = {Status::killed}}}};
  EXPECT_TRUE(is_sound(verification));
  verification.comparisons[0].rebuild.status = Status::survived;
  EXPECT_FALSE(is_sound(verification));
  verification.comparisons.clear();
  verification.controls[0].verdict.status = Status::survived;
  EXPECT_FALSE(is_sound(verification));
}

} // namespace
} // namespace assay
