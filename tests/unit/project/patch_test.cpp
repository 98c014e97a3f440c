// Patches, and the lines that they change.
#include "project/changes.h"
#include "project/patch.h"
#include "tests/scratch.h"
#include "tests/unit/process/complaint.h"
#include "tests/unit/project/outline.h"

#include <tuple>

namespace assay {
namespace {

Patch with_hunks(const std::string& hunks) {
  return parse_patch("p", "--- f.c\n+++ f.c\n" + hunks);
}

TEST(Patch, ReadsChangedNewAndDeletedFiles) {
  EXPECT_EQ(outline(parse_patch("p", "@@ -no file yet\n--- not a header\ntext\n"
                                     "--- a/old.c\t2020-01-01\n+++ b/new.c \n"
                                     "@@ -1,3 +2,3 @@ int f()\n a\n-b\n+c\n\n"
                                     "@@ -9 +10 @@\n-d\n\\ No newline at end of file\n+e\n"
                                     "--- /dev/null\n+++ b/made.c\n@@ -0,0 +1 @@\n+f\n"
                                     "--- a/gone.c\n+++ /dev/null\n@@ -1 +0,0 @@\n-g\n--- end")),
            "a/old.c>b/new.c @2| a|-b|+c|  @10|-d|+e\n"
            "b/made.c>b/made.c @1|+f\n"
            "a/gone.c>a/gone.c deleted @1|-g\n");
}

TEST(Patch, TakesWhatLooksLikeAHeaderInsideAHunkForLines) {
  EXPECT_EQ(outline(with_hunks("@@ -1 +1\n--- a\n+++ b\n")), "f.c>f.c @1|--- a|+++ b\n");
}

TEST(Patch, ReadsNamesThatGitHasQuoted) {
  const std::map<std::string, std::string> names{{R"("a b")", "a b"},
                                                 {R"("caf\303\251")", "caf\303\251"},
                                                 {R"("\001x\177")", "\001x\177"},
                                                 {R"("\a\b\f\n\r\t\v")", "\a\b\f\n\r\t\v"},
                                                 {R"("\"\\\4ab")", "\"\\4ab"},
                                                 {"\"a\"\t2020-01-01", "a"}};
  for (const auto& [written, name] : names) {
    EXPECT_EQ(parse_patch("p", fmt::format("--- x\n+++ {}\n", written)).files.at(0).path, name);
  }
}

TEST(Patch, TakesItsSubjectFromTheHeader) {
  const std::map<std::string, std::string> subjects{
      {"Other: text\n", ""},
      {"Subject: Fix: it\nSubject: Second\n", "Fix: it"},
      {"Subject:[PATCH 1/2]Fix [it]\n", "Fix [it]"},
      {"Subject: [io] Fix\n", "[io] Fix"},
      {"From 12ab\nSubject: [PATCH] Fix\n a long\n line\nDate: now\n more\n", "Fix a long line"},
      {"Description: Fix\n The body.\n", "Fix"}};
  for (const auto& [header, subject] : subjects) {
    const Patch patch = parse_patch("p", fmt::format("{}--- a\n+++ b\nSubject: Late\n", header));
    EXPECT_EQ(patch.subject, subject);
    EXPECT_EQ(patch.files.size(), 1U);
  }
  EXPECT_EQ(parse_patch("p", "From 12ab\ndiff --git a b\nSubject: A\n b").subject, "A b");
}

TEST(Patch, MayBeBlankOrChangeOnlyModes) {
  for (const char* text : {"", " \n\n", "diff --git a/x b/x\nold mode 100644\n"}) {
    EXPECT_EQ(outline(parse_patch("p", text)), "");
  }
}

TEST(Patch, SaysWhereAndWhyItCannotBeRead) {
  const std::string advice = ".\nThe file must be a unified diff, as 'git diff' writes it.";
  const char* numbers = "this hunk's line numbers cannot be read";
  const char* lines = "this hunk does not have the lines that its '@@' announces";
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"@@@ -1 -1 +1 @@@\nmore\n", 3, "this is the combined diff of a merge"},
      {"@@ -x +1 @@\n", 3, numbers},
      {"@@ -1,x +1 @@\n", 3, numbers},
      {"@@ -1 +x @@\n", 3, numbers},
      {"@@ -1 +1,x @@\n", 3, numbers},
      {"@@ - +1 @@\n", 3, numbers},
      {"@@ -1\n", 3, numbers},
      {"@@ -1,2 +1,2 @@\n a\n", 4, "the patch ends in the middle of a hunk"},
      {"@@ -1 +1 @@\n?a\nmore\n", 4, lines},
      {"@@ -1 +1 @@\n-a\n-b\n+c\n", 5, lines},
      {"@@ -1 +1 @@\n+a\n+b\n-c\n", 5, lines}};
  for (const auto& entry : cases) {
    EXPECT_EQ(complaint(ExitCode::bad_input, [&] { with_hunks(std::get<0>(entry)); }),
              fmt::format("p:{}: {}{}", std::get<1>(entry), std::get<2>(entry), advice));
  }
  EXPECT_EQ(complaint(ExitCode::bad_input, [] { parse_patch("p", "just\n\ntext\n"); }),
            "p:1: no line begins with '--- ' and '+++ '" + advice);
}

TEST(Patch, IsReversedBySwappingSigns) {
  EXPECT_EQ(outline(reversed(with_hunks("@@ -1,2 +1,2 @@\n a\n-b\n+c\n"))),
            "f.c>f.c @1| a|+b|-c\n");
}

TEST(Patch, HasItsPathsMadeRelativeToTheProject) {
  const Scratch scratch("libs/core");
  for (const char* name : {"x.c", "b/x.c", "src/x.c", "b/only.c"}) {
    scratch.write(name, "");
  }
  const std::map<std::string, std::string> paths{{"a/x.c", "x.c"},
                                                 {"b/x.c", "x.c"},
                                                 {"b/only.c", "b/only.c"},
                                                 {"./src/x.c", "src/x.c"},
                                                 {"core-1.0/src/x.c", "src/x.c"},
                                                 {"b/core/x.c", "x.c"},
                                                 {"b/libs/core/src/x.c", "src/x.c"},
                                                 {"b/ore/x.c", "ore/x.c"},
                                                 {"a/missing.c", "missing.c"},
                                                 {"b/missing.c", "missing.c"},
                                                 {"c/missing.c", "c/missing.c"},
                                                 {scratch.root() / "src/x.c", "src/x.c"}};
  for (const auto& [written, path] : paths) {
    Patch patch{.files = {{.path = written}}};
    strip_paths(patch, scratch.root());
    EXPECT_EQ(patch.files[0].path, path) << written;
  }
}

Inventory with_code(const std::string& content) {
  return {{"f.c", {.content = content, .is_code = true}}};
}

TEST(Changes, TellAddedLinesFromPlainRemovals) {
  const Changes changes =
      changes_in(with_hunks("@@ -1,4 +1,3 @@\n a\n-x\n+b\n c\n-y\n@@ -5,0 +5 @@\n+e\n"),
                 with_code("\xEF\xBB\xBF"
                           "a\r\n  b\nc\nd\ne\n"),
                 "since main");
  EXPECT_EQ(changes.origin, "since main");
  EXPECT_EQ(changes.lines, (LinesByFile{{"f.c", {2, 5}}}));
  EXPECT_EQ(changes.removals, (LinesByFile{{"f.c", {4}}}));
}

TEST(Changes, LeaveOutDeletedAndUnknownFilesAndCheckOnlyCode) {
  const std::vector<PatchHunk> hunks{{1, {{'+', "new"}}}};
  const Patch patch{
      .files = {{"f.c", true, hunks}, {"unknown.c", false, hunks}, {"notes", false, hunks}}};
  EXPECT_EQ(changes_in(patch, {{"f.c", {}}, {"notes", {}}}, "").lines,
            (LinesByFile{{"notes", {1}}}));
}

TEST(Changes, MustLeadToTheCodeAsItIs) {
  const Patch patch = with_hunks("@@ -1 +1,2 @@\n a\n+b\n");
  for (const char* content : {"a\nother\n", "a\n"}) {
    EXPECT_EQ(
        complaint(ExitCode::bad_input, [&] { changes_in(patch, with_code(content), "in p"); }),
        "f.c:2: this line is not as the change in p leaves it.\nThe patch must lead to the "
        "files as they are now: apply it first, or make it again.");
  }
}

} // namespace
} // namespace assay
