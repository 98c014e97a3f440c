// A mutant's edits as hunks to read, and as a patch to apply.
#include "reports/mutation/diff.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/markdown_text.h"
#include "reports/mutation/patch.h"
#include "samples.h"
#include "support/json.h"

#include <gmock/gmock.h>

namespace assay {
namespace {

using testing::HasSubstr;

class Edits : public testing::Test {
protected:
  using Changes = std::vector<std::pair<std::string, std::string>>;

  const Mutant& change(const std::string& text, const Changes& changes,
                       const std::string& file = "f.c") {
    result.files[file].text = text;
    Mutant& mutant =
        add_mutant(result, "m", Status::survived, file, changes[0].first, changes[0].second).mutant;
    for (std::size_t i = 1; i < changes.size(); ++i) {
      mutant.edits.push_back(edit_of(result, file, changes[i].first, changes[i].second));
    }
    return mutant;
  }
  std::string diff(const std::string& text, const Changes& changes, const DiffLook& look = {}) {
    return render_edits(change(text, changes), texts_of(result), look);
  }
  std::string patch(const std::string& text, const Changes& changes,
                    const std::string& file = "f.c") {
    return render_patch(change(text, changes, file), texts_of(result));
  }

  RunResult result;
  const std::string letters = "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\nm\nn\n";
};

TEST_F(Edits, ThatShareALineAreOneHunkInAnyOrder) {
  EXPECT_EQ(diff("a b\nc\n", {{"c", "z"}, {"b", "y"}, {"a", "x"}}),
            "     1 - a b\n       + x y\n     2 - c\n       + z\n");
  EXPECT_EQ(diff("a\nb c\n", {{"a\nb", "x"}, {"c", "y"}}),
            "     1 - a\n     2 - b c\n       + x y\n");
  EXPECT_EQ(diff("a\nb\n", {{"a", "x"}, {"\nb", "y"}}), "     1 - a\n     2 - b\n       + xy\n");
}

TEST_F(Edits, LoseTheLinesThatTheyOnlyRepeat) {
  EXPECT_EQ(diff(letters, {{"b\nc\nd", " b\nx\n d"}}), "     3 - c\n       + x\n");
  EXPECT_EQ(diff(letters, {{"b", "b\nx"}}), "       + x\n");
  EXPECT_EQ(diff(letters, {{"b\nc", "c"}}), "     2 - b\n");
}

TEST_F(Edits, HideWhatARemovedStatementLeavesBehind) {
  EXPECT_EQ(diff("  f();\n", {{"f()", ""}}), "     1 - f();\n");
  EXPECT_EQ(diff("  f();\n", {{"f();", ""}}), "     1 - f();\n");
  EXPECT_EQ(diff("f();\n", {{"f()", ";\ng()"}}), "     1 - f();\n       + ;\n       + g();\n");
}

TEST_F(Edits, AreShownWithoutCommonIndentationOrAByteOrderMark) {
  EXPECT_EQ(diff("\ta\n\n\t\tb\n\tc\nd\n", {{"b", "x"}}, {.context = 1}),
            "     2   \n     3 - \tb\n       + \tx\n     4   c\n");
  EXPECT_EQ(diff("\uFEFFa\r\n", {{"a", "x"}}), "     1 - a\n       + x\n");
}

TEST_F(Edits, AreCutOnlyBeyondTheLimit) {
  EXPECT_EQ(diff(letters, {{"a\nb", "x"}}, {.most_lines = 1}),
            "     1 - a\n       - (1 more)\n       + x\n");
  EXPECT_THAT(markdown::diff_of(change(letters, {{"a\nb\nc\nd\ne\nf", "x"}}), result),
              HasSubstr("- f\n+ x\n"));
  const Changes seven{{"a", "1"}, {"b", "2"}, {"c", "3"}, {"d", "4"},
                      {"e", "5"}, {"f", "6"}, {"g", "7"}};
  EXPECT_THAT(markdown::diff_of(change(letters, seven), result),
              HasSubstr("@@ f.c:6 @@\n- f\n+ 6\n```"));
}

TEST_F(Edits, MakeAPatchWithThreeLinesOfContext) {
  EXPECT_EQ(patch(letters, {{"e\nf", "x"}}),
            "--- a/f.c\n+++ b/f.c\n@@ -2,8 +2,7 @@\n b\n c\n d\n-e\n-f\n+x\n g\n h\n i\n");
  EXPECT_EQ(patch("a\na\n", {{"a\n", ""}}), "--- a/f.c\n+++ b/f.c\n@@ -1,2 +1,1 @@\n a\n-a\n");
}

TEST_F(Edits, ShareAHunkOfAPatchIfTheirContextsTouch) {
  EXPECT_THAT(patch(letters, {{"a", "x"}, {"h", "y"}}), HasSubstr("@@ -1,11 +1,11 @@\n"));
  EXPECT_EQ(patch(letters, {{"i", "z"}, {"a", "x\ny"}}),
            "--- a/f.c\n+++ b/f.c\n"
            "@@ -1,4 +1,5 @@\n-a\n+x\n+y\n b\n c\n d\n"
            "@@ -6,7 +7,7 @@\n f\n g\n h\n-i\n+z\n j\n k\n l\n");
}

TEST_F(Edits, KeepEveryLineEndInAPatch) {
  EXPECT_EQ(patch("a\r\nbc", {{"b", "x"}}),
            "--- a/f.c\n+++ b/f.c\n@@ -1,2 +1,2 @@\n a\r\n"
            "-bc\n\\ No newline at end of file\n+xc\n\\ No newline at end of file\n");
}

TEST_F(Edits, NameUnusualFilesAsGitDoes) {
  EXPECT_THAT(patch("a\n", {{"a", "b"}}, "my file.c"), HasSubstr("--- a/my file.c\t\n"));
  EXPECT_THAT(patch("a\n", {{"a", "b"}}, "x\"\t.c"), HasSubstr("+++ \"b/x\\042\\011.c\"\n"));
}

TEST_F(Edits, OfTwoFilesArePatchedApart) {
  result.files["g.c"].text = "c\n";
  Mutant mutant = change("a\n", {{"a", "b"}});
  mutant.edits.push_back(edit_of(result, "g.c", "c", "d"));
  EXPECT_EQ(render_patch(mutant, texts_of(result)),
            "--- a/f.c\n+++ b/f.c\n@@ -1,1 +1,1 @@\n-a\n+b\n"
            "--- a/g.c\n+++ b/g.c\n@@ -1,1 +1,1 @@\n-c\n+d\n");
}

TEST_F(Edits, OfOneFileBecomeOneForStryker) {
  change("a + b - c;\n", {{"-", "/"}, {"+", "*"}});
  const Json mutant = Json::parse(render_stryker({result}))["files"]["f.c"]["mutants"][0];
  EXPECT_EQ(mutant["replacement"], "* b /");
  EXPECT_EQ(mutant["location"]["start"]["column"], 3);
  EXPECT_EQ(mutant["location"]["end"]["column"], 8);
}

} // namespace
} // namespace assay
