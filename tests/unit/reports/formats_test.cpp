// Whole reports, against the files in expected/.
#include "reports/mutation/formats.h"
#include "reports/mutation/json.h"
#include "reports/mutation/terminal.h"
#include "reports/mutation/verification.h"
#include "samples.h"
#include "support/text.h"
#include "support/version.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

namespace assay {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string render(std::string_view name, const Review& review) {
  const auto format = std::ranges::find(all_formats(), name, &Format::name);
  return format == all_formats().end() ? "no such format" : format->render(review);
}

std::string with_tags(std::string text) {
  for (const auto& [code, tag] :
       {std::pair(0, "/"), {1, "b"}, {2, "dim"}, {31, "red"}, {32, "green"}, {33, "yellow"}}) {
    text = replace_all(text, fmt::format("\x1b[{}m", code), fmt::format("<{}>", tag));
  }
  return text;
}

OrderedJson without_version(const std::string& json) {
  return OrderedJson::parse(
      replace_all(json, fmt::format("\"{}\"", assay_version()), "\"VERSION\""));
}

OrderedJson data_in(const std::string& page) {
  const std::string_view opening = "type=\"application/json\">";
  const std::size_t begin = page.find(opening) + opening.size();
  return OrderedJson::parse(page.substr(begin, page.find("</script>", begin) - begin));
}

class Formats : public testing::Test {
protected:
  const Style coloured{true};
  RunResult rich = rich_result();
  Review review = rich_review(rich);
  RunResult plain = plain_result();
};

TEST_F(Formats, TextsSayAllThatThereIsToSay) {
  review.style = coloured;
  for (const auto& [format, file] : {std::pair("terminal", "terminal.txt"),
                                     {"markdown", "markdown.md"},
                                     {"agent", "agent.md"},
                                     {"lcov", "lcov.info"},
                                     {"junit", "junit.xml"},
                                     {"sonar-coverage", "sonar_coverage.xml"},
                                     {"compiler", "compiler.txt"},
                                     {"github", "github.txt"}}) {
    expect_as_in(file, with_tags(render(format, review)));
  }
}

TEST_F(Formats, JsonHasEveryField) {
  expect_json_as_in("run.json", OrderedJson::parse(render("json", review)));
  expect_json_as_in("sarif.json", without_version(render("sarif", review)));
  expect_json_as_in("stryker.json", without_version(render("stryker", review)));
  expect_json_as_in("code_quality.json", OrderedJson::parse(render("code-quality", review)));
  expect_json_as_in("sonar_issues.json", OrderedJson::parse(render("sonar-issues", review)));
}

TEST_F(Formats, ServicesGetEmptyListsWhenThereIsNothingToScore) {
  const RunResult nothing{.scope = "no line changed"};
  EXPECT_EQ(OrderedJson::parse(render_code_quality({nothing})), OrderedJson::array());
  EXPECT_EQ(OrderedJson::parse(render_sonar_issues({nothing}))["issues"], OrderedJson::array());
  EXPECT_THAT(render_sonar_coverage({nothing}), HasSubstr(R"(<coverage version="1" />)"));
}

TEST_F(Formats, SonarQubeGetsBranchesOnALineWhereNoStatementStarts) {
  const RunResult result{
      .files = {{"a.c", {.lines = {{1, true}}, .branches = {{2, true}, {2, false}}}}}};
  EXPECT_THAT(render_sonar_coverage({result}),
              HasSubstr(R"("2" covered="true" branchesToCover="2" coveredBranches="1")"));
}

TEST_F(Formats, ThePageHoldsItsDataItsStyleAndItsScripts) {
  const std::string page = render("html", review);
  OrderedJson data = data_in(page);
  EXPECT_EQ(data["summary"], json_of_summary(review));
  data.erase("summary");
  expect_json_as_in("html.json", data);
  const fs::path folder = fs::path(ASSAY_SOURCE_DIR) / "reports/mutation/page";
  EXPECT_TRUE(contains(page, read_file(folder / "style.css")));
  EXPECT_TRUE(contains(page, read_file(folder / "main.js")));
}

TEST_F(Formats, SourceCannotBreakOutOfThePagesData) {
  plain.files["x.c"].text = "</script> @style@ \xff";
  EXPECT_EQ(data_in(render_html({plain}))["files"][1]["text"], "</script> @style@ \uFFFD");
}

TEST_F(Formats, WhatIsNotThereIsLeftOut) {
  std::string text;
  for (const char* format : {"terminal", "markdown", "agent", "compiler"}) {
    text += fmt::format("=== {}\n{}", format, render(format, {plain}));
  }
  expect_as_in("plain.txt", text);
  expect_json_as_in("plain.json", json_of_run({plain}));
}

TEST_F(Formats, AChangeWithoutMutantsTakesOneSentence) {
  const RunResult nothing{.scope = "no line changed"};
  const std::string sentence = "Nothing to score: no line changed.\n";
  EXPECT_EQ(render_terminal({nothing}), sentence);
  EXPECT_EQ(render_agent({nothing}), sentence);
  EXPECT_EQ(render_compiler_lines({nothing}), "assay: " + sentence);
  EXPECT_EQ(render_markdown({nothing}), "## Mutation testing\n\n" + sentence);
  EXPECT_EQ(data_in(render_html({nothing}))["nothingToScore"], true);
  EXPECT_THAT(render_markdown({RunResult()}), HasSubstr("- Mutants: none.\n"));
}

TEST_F(Formats, ChosenMutantsSayOfHowManyAndHaveNoTableOfFiles) {
  rich.chosen_from = 1;
  EXPECT_EQ(json_of_summary(review)["chosen_from"], 1);
  EXPECT_THAT(render_terminal(review), HasSubstr("mutants detected, chosen from 1\n"));
  EXPECT_THAT(render_terminal(review), Not(HasSubstr("Undetected")));
}

TEST_F(Formats, UnchangedScoringRaisesNoWarning) {
  const Review steady{.result = plain, .scoring_changes = ScoringChanges{"main"}};
  EXPECT_EQ(render_scoring_changes(steady.scoring_changes, coloured),
            "\nWhat is scored has not changed since main.\n");
  EXPECT_THAT(render_markdown(steady),
              HasSubstr("\n✅ What is scored has not changed since main.\n\n|"));
  EXPECT_EQ(render_agent(steady), render_agent({plain}));
  EXPECT_EQ(render_github(steady), render_github({plain}));
}

TEST_F(Formats, TheOtherCommandsHaveTheirViews) {
  expect_as_in("list.txt", with_tags(render_listing(rich, coloured)));
  expect_as_in("coverage.txt", render_coverage(rich, {}) + "===\n" + render_coverage(plain, {}));
  expect_as_in("compare.txt", with_tags(render_comparison(rich, 1, coloured)));
  expect_as_in("inspect.txt", with_tags(render_inspection(rich.inspected, false, coloured)) +
                                  "===\n" + render_inspection(rich.inspected, true, {}));
  expect_json_as_in("coverage.json", json_of_coverage(rich, true));
  EXPECT_FALSE(json_of_coverage(rich, false).contains("per_test"));
  expect_json_as_in("inspect.json",
                    json_of_inspection({rich.inspected[3], rich.inspected[4]}, true));
  plain.mutants.push_back(rich.mutants[7]);
  expect_json_as_in("list.json", json_of_listing(plain));
}

TEST_F(Formats, ShowTellsAllThatIsKnownOfOneMutant) {
  std::string text;
  OrderedJson documents;
  for (const auto& [index, decided] :
       {std::pair(0, true), {4, true}, {7, false}, {8, false}, {11, true}}) {
    text += fmt::format("===\n{}", render_shown(rich, rich.mutants.at(index), decided, {}));
  }
  for (const bool decided : {true, false}) {
    documents.push_back(json_of_shown(rich, rich.mutants[8], decided));
  }
  expect_as_in("show.txt", text);
  expect_json_as_in("show.json", documents);
}

TEST(Verify, ReportsEachFailure) {
  const Verification unsound = unsound_verification();
  Verification sound{.controls = {unsound.controls[0]}, .comparisons = {unsound.comparisons[0]}};
  const std::string text = with_tags(render_verification(unsound, Style(true))) + "===\n" +
                           render_verification(sound, {});
  // The padding after a control's expected status does not matter.
  expect_as_in("verify.txt", replace_all(replace_all(text, "   ,", ","), " \n", "\n"));
  expect_json_as_in("verify.json", OrderedJson::array({json_of_verification(unsound),
                                                       json_of_verification(sound)}));
  sound.given_to_prover = 2;
  EXPECT_EQ(json_of_verification(sound)["prover"].dump(),
            R"({"detected":2,"called_equivalent":[]})");
}

TEST(Verify, AnyOneFailureMakesItUnsound) {
  const Verification unsound = unsound_verification();
  EXPECT_TRUE(is_sound({}));
  EXPECT_FALSE(is_sound({.controls = unsound.controls}));
  EXPECT_FALSE(is_sound({.comparisons = unsound.comparisons}));
  EXPECT_FALSE(is_sound({.false_proofs = unsound.false_proofs}));
}

} // namespace
} // namespace assay
