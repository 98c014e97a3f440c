#include "equivalence/judgments.h"
#include "support/text.h"
#include "tests/scratch.h"

namespace assay {
namespace {

using testing::Pair;
using testing::ThrowsMessage;

Judgment killable() {
  return {.reason = "r"};
}

/// A judgments file, in which "<id>" stands for the line of `killable()`.
std::string file_of(const std::vector<std::string>& lines) {
  const std::string text = replace_all(join(lines, "\n"), "<", "\"");
  return "[judgments]\n" + replace_all(text, ">", R"(" = { verdict = "killable", reason = "r" })") +
         "\n";
}

TEST(JudgmentsFile, BeginsWithADividerForEachDigit) {
  const Judgment judgment{true, "the \"same\"", "Ann", "2024-05-06", "a.c", "c0de"};
  const std::string text = with_judgment(" \n", "1f", judgment);
  EXPECT_EQ(
      text,
      "# Judgments of surviving mutants, one on each line, by id. 'assay judge' writes them.\n"
      "version = 1\n\n[judgments]\n# 0\n# 1\n"
      R"("1f" = { verdict = "equivalent", reason = "the \"same\"", author = "Ann", )"
      R"(date = "2024-05-06", mutant = "a.c", code = "c0de" })"
      "\n# 2\n# 3\n# 4\n# 5\n# 6\n# 7\n# 8\n# 9\n# a\n# b\n# c\n# d\n# e\n# f\n");
  EXPECT_THAT(parse_judgments(text), ElementsAre(Pair("1f", judgment)));
}

TEST(JudgmentsFile, StaysInOrderAndKeepsCommentsWithTheirJudgments) {
  const auto with_b2 = [](const std::vector<std::string>& lines) {
    return with_judgment(file_of(lines), "b2", killable());
  };
  EXPECT_EQ(with_b2({"<b1>", "<b3>"}), file_of({"<b1>", "<b2>", "<b3>"}));
  EXPECT_EQ(with_b2({"<b1>", "# z = {}"}), file_of({"<b1>", "# z = {}", "<b2>"}));
  EXPECT_EQ(with_b2({"# b", "# why", "<b3>"}), file_of({"# b", "<b2>", "# why", "<b3>"}));
  EXPECT_EQ(with_b2({"# why", "# and why", "<b3>"}),
            file_of({"<b2>", "# why", "# and why", "<b3>"}));
  EXPECT_EQ(with_b2({"# note", "  # c"}), file_of({"# note", "<b2>", "  # c"}));
  EXPECT_EQ(with_b2({"", "<b3>"}), file_of({"", "<b2>", "<b3>"}));
}

TEST(JudgmentsFile, GainsItsTableIfItHasNone) {
  EXPECT_EQ(with_judgment("version = 1", "a1", killable()), "version = 1\n" + file_of({"<a1>"}));
}

TEST(JudgmentsFile, ReplacesOrWithdrawsAJudgmentHoweverItsIdIsQuoted) {
  for (const char* id : {"a", "'a'", "  \"a\""}) {
    const std::string text = file_of(
        {"# a", fmt::format("{}={{ verdict = 'equivalent', reason = 'old' }}", id), "<b1>"});
    EXPECT_EQ(with_judgment(text, "a", killable()), file_of({"# a", "<a>", "<b1>"}));
    EXPECT_EQ(with_judgment(text, "a", std::nullopt), file_of({"# a", "<b1>"}));
  }
}

TEST(JudgmentsFile, IsNotEditedInALayoutThatWouldGoWrong) {
  for (const auto& judgment : {std::optional<Judgment>(), std::optional(killable())}) {
    EXPECT_THAT(
        [&] {
          with_judgment("[judgments.a1]\nverdict = 'killable'\nreason = 'r'", "a1", judgment);
        },
        ThrowsMessage<Error>(
            testing::StrEq("assay-judgments.toml cannot be changed safely, and is as it was.\n"
                           "Write each judgment on one line, under [judgments].")));
  }
}

TEST(JudgmentsFile, IsReadStrictly) {
  const std::map<std::string, std::string> complaints{
      {"version = 2", "assay-judgments.toml:1:11: this file is in version 2"},
      {"other = 1", "there is no key 'other'."},
      {"judgments.a = {verdict = 'killable'}", "needs 'reason': why that is so."},
      {"judgments.a = {verdict = 'fine'}", "Choose from: equivalent, killable."},
      {"judgments.a = {verdict = 'killable', reason = 'r', x = 1}", "no key 'x' in [judgments.a]"}};
  for (const auto& row : complaints) {
    EXPECT_THAT([&] { parse_judgments(row.first); }, ThrowsMessage<Error>(HasSubstr(row.second)));
  }
}

TEST(JudgmentsFile, IsSavedInTheProject) {
  const Scratch scratch;
  EXPECT_THAT(read_judgments(scratch.root()), IsEmpty());
  save_judgment(scratch.root(), "a1", killable());
  save_judgment(scratch.root(), "b1", killable());
  save_judgment(scratch.root(), "a1", std::nullopt);
  EXPECT_THAT(read_judgments(scratch.root()), ElementsAre(Pair("b1", killable())));
  EXPECT_TRUE(fs::exists(scratch.root() / "assay-judgments.toml"));
}

TEST(Judgment, DescribesItsMutantInValidText) {
  const Mutant mutant{.file = "a.c",
                      .function = "f",
                      .edits = {{"a.c", 0, "a <\n  b", "\xFF"}},
                      .code_hash = "c0de"};
  const Judgment judgment = judgment_of(mutant, true, "why\xFF", "Ann\xFF");
  EXPECT_THAT(judgment.date, testing::MatchesRegex("2[0-9]{3}-[01][0-9]-[0-3][0-9]"));
  EXPECT_EQ(judgment, (Judgment{true, "why\uFFFD", "Ann\uFFFD", judgment.date,
                                "a.c, f: `a < b` to `\uFFFD`", "c0de"}));
}

TEST(Judgment, QuotesAtMostSixtyBytesOfCode) {
  const Mutant mutant{.file = "a.c",
                      .edits = {{"a.c", 0, std::string(60, 'x'), std::string(61, 'y')}}};
  const Judgment judgment = judgment_of(mutant, false, "", "");
  EXPECT_FALSE(judgment.equivalent);
  EXPECT_EQ(judgment.mutant,
            fmt::format("a.c: `{}` to `{}...`", std::string(60, 'x'), std::string(57, 'y')));
}

MutantResult mutant_named(const std::string& id, const Verdict& verdict) {
  return {{.id = id, .file = "a.c", .line = 7, .code_hash = "now"}, verdict};
}

TEST(Judgments, HoldUnlessTheCodeChangedOrATestDisagrees) {
  struct Row {
    Status status;
    Judgment judgment;
    Standing standing;
    std::size_t warnings;
  };
  for (const Row& row :
       {Row{Status::survived, {.equivalent = true, .code_hash = "now"}, Standing::holds, 0},
        {Status::survived, {.equivalent = true}, Standing::holds, 0},
        {Status::survived, {.code_hash = "now"}, Standing::holds, 0},
        {Status::survived, {.equivalent = true, .code_hash = "old"}, Standing::needs_review, 1},
        {Status::killed, {.code_hash = "now"}, Standing::holds, 0},
        {Status::killed, {.code_hash = "old"}, Standing::needs_review, 0},
        {Status::timeout, {.equivalent = true, .code_hash = "old"}, Standing::overruled, 1}}) {
    RunResult result{.mutants = {mutant_named("other", {}), mutant_named("id", {row.status})}};
    apply_judgments(result, {{"id", row.judgment}});
    EXPECT_FALSE(result.mutants[0].judgment);
    EXPECT_EQ(result.mutants[1].judgment, row.judgment);
    EXPECT_EQ(result.mutants[1].standing, row.standing);
    EXPECT_EQ(result.warnings.size(), row.warnings);
  }
}

TEST(Judgments, ThatAreOverruledNameTheTest) {
  RunResult result{
      .mutants = {mutant_named("a b", {.status = Status::killed, .killed_by = {"T.one", "T.two"}}),
                  mutant_named("c", {Status::killed})}};
  apply_judgments(result, {{"a b", {true, "same"}}, {"c", {true, "same"}}});
  EXPECT_THAT(
      result.warnings,
      ElementsAre(
          "a judgment is overruled: a b (a.c:7) was judged equivalent (\"same\"), but T.one kills "
          "it. It counts as detected. Take the judgment back with 'assay judge 'a b' --withdraw'.",
          HasSubstr("but a test kills it")));
}

TEST(Judgments, AreOverruledByAWitnessAndByNoOtherSearch) {
  RunResult result{
      .mutants = {mutant_named("a", {Status::survived}), mutant_named("b", {Status::survived})}};
  result.mutants[0].witness = {Search::found};
  result.mutants[1].witness = {Search::not_found};
  apply_judgments(result, {{"a", {true, "same"}}, {"b", {true, "same"}}});
  EXPECT_EQ(result.mutants[0].status(), Status::survived);
  EXPECT_EQ(result.mutants[1].status(), Status::equivalent);
  EXPECT_THAT(result.warnings,
              ElementsAre(HasSubstr("but its witness kills it. It counts as undetected.")));
}

TEST(Judgments, ThatAreOutdatedAreListedUpToTen) {
  RunResult result;
  Judgments judgments;
  for (const std::string_view id : split("a b c d e f g h i j k", ' ')) {
    result.mutants.push_back(mutant_named(std::string(id), {Status::survived}));
    judgments[std::string(id)] = {.equivalent = true, .code_hash = "old"};
  }
  apply_judgments(result, judgments);
  EXPECT_THAT(result.warnings,
              ElementsAre("the function has changed since these were judged, so they need another "
                          "look and count as undetected until then: a, b, c, d, e, f, g, h, i, j "
                          "and 1 more. Review them with 'assay triage'."));
}

TEST(Judgments, WithoutAMutantAreListedOnlyAfterAWholeRun) {
  const auto warnings_of = [](RunResult result) {
    apply_judgments(
        result, {{"a", {.mutant = "in f"}}, {"b", {}}, {"c", {}}, {"d", {}}, {"e", {}}, {"f", {}}});
    return result.warnings;
  };
  EXPECT_THAT(
      warnings_of({}),
      ElementsAre(
          "the code has changed, and these judgments no longer have a mutant: a (in f), b, c, d, e "
          "and 1 more. Take another look, and remove them with 'assay judge ID --withdraw'."));
  EXPECT_THAT(warnings_of({.chosen_from = 1}), IsEmpty());
  EXPECT_THAT(warnings_of({.scope = "a change"}), IsEmpty());
}

} // namespace
} // namespace assay
