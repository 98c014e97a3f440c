#include "defects/entry_edits.h"
#include "defects/hunk_kinds.h"
#include "defects/patterns.h"
#include "defects/resolve.h"
#include "defects/reversal.h"
#include "defects/transplant.h"
#include "rewrite/planner.h"
#include "support/text.h"
#include "tests/unit/rewrite/snippet.h"

#include <random>

namespace assay {
namespace {

using testing::AllOf;

struct Code {
  explicit Code(std::string source)
      : text(std::move(source)), plan(plan_of(text)), index(plan, [this](const std::string& name) {
          return name == "code.cpp" ? std::optional(text) : std::nullopt;
        }) {}

  /// The text with the entry's defect, or else its problem.
  std::string with(const std::vector<DefectEdit>& edits) {
    const Defect defect{.id = "d", .edits = edits};
    const Resolution found = resolve(defect, index);
    return found.problem ? describe(defect, *found.problem)
                         : apply_edits(found.mutant.edits, "code.cpp", text);
  }

  std::string with(const std::string& function, const std::string& original,
                   const std::string& replacement) {
    return with({{"code.cpp", function, original, replacement}});
  }

  /// By way of the catalog's own text.
  std::string without_fix(const std::string& hunks) {
    Patch patch = parse_patch("fix", "--- code.cpp\n+++ code.cpp\n" + hunks);
    const Reversal reversal = reverse_fix(patch.files.at(0), index, {"code.cpp"});
    if (reversal.edits.empty() || !reversal.obstacles.empty()) {
      return join(reversal.obstacles, "\n");
    }
    const Defect defect{"d", "s", "speculative", "", "", entry_edits_for(reversal.edits, index)};
    return with(parse_catalog(text_of(defect)).defects.at(0).edits);
  }

  std::string text;
  Plan plan;
  CodeIndex index;
};

const char* const fees =
    "namespace billing {\n"
    "int late(int days, int grace) { return days /* c */ >\n  grace; }\n"
    "int early(int days, int grace) { return days > grace ? 0 : days >> 1; }\n}\n";

TEST(Entries, MatchByTokensWithinAFunction) {
  Code code(fees);
  for (const char* name : {"billing::late", "late", "::billing::late(int, int)"}) {
    EXPECT_THAT(code.with(name, "days>grace", "days >= grace"),
                HasSubstr("{ return days >= grace; }"));
  }
  EXPECT_THAT(code.with("", "days > grace", "1"),
              AllOf(HasSubstr("is ambiguous"), HasSubstr("code.cpp:4, in billing::early")));
  EXPECT_THAT(code.with("early", "> 1", "< 1"), HasSubstr("is stale"));
  EXPECT_THAT(code.with("late", "days > grace", "days>grace /* x */"), HasSubstr("is unchanged"));
  EXPECT_THAT(
      code.with({{"code.cpp", "late", "days >", "days <"}, {"code.cpp", "late", "> grace", "> 0"}}),
      HasSubstr("is overlapping"));
}

TEST(Entries, ThatAreStaleShowTheNearestMatch) {
  Code code(fees);
  EXPECT_THAT(code.with("early", "days >= grace ? 0", "1"),
              AllOf(HasSubstr("is stale"), HasSubstr("nearest match is at code.cpp:4")));
  EXPECT_THAT(code.with("late", "days >> 1", "1"), HasSubstr("code.cpp:4, in billing::early"));
  EXPECT_THAT(code.with("billing::lat", "days", "1"), HasSubstr("Did you mean 'billing::late'?"));
  EXPECT_THAT(code.with({{"cod.cpp", "", "days >> 1", "1"}}),
              AllOf(HasSubstr("no file cod.cpp"), HasSubstr("code.cpp:4")));
}

TEST(Entries, StayApartFromTheCodeAroundThem) {
  Code code("template <class T> struct V {};\nint f(int a) { V<V<int>> v; return-a; }\n");
  EXPECT_THAT(code.with("f", "-a", "a"), HasSubstr("return a;"));
  EXPECT_THAT(code.with("f", "-a", "-a + 1 // why"), HasSubstr("// why\n; }"));
  EXPECT_THAT(code.with("f", "V<V<int> > v", "int v"), HasSubstr("{ int v; "));
}

TEST(Reversal, FollowsCodeThatWasReformattedAndMoved) {
  const std::string fix =
      "@@ -1,4 +1,6 @@\n int get(int* p, int n) {\n+  if (!p)\n+    return -1;\n   n += 2;\n"
      "-  return p[n];\n+  return p[n - 1];\n }\n";
  Code code(
      "int other(int* p, int n) { n += 2; return p[n - 1]; }\n"
      "int get(int *p,int n)\n{\n\tif(!p) return -1; // null\n\tn+=2;\n\treturn p[n-1];\n}\n");
  EXPECT_EQ(code_hash_of(code.without_fix(fix)),
            code_hash_of("int other(int* p, int n) { n += 2; return p[n - 1]; }"
                         "int get(int* p, int n) { n += 2; return p[n]; }"));
  Code changed("int get(int* p, int n) { if (!p) return -1; n += 2; return p[n * 3]; }\n");
  EXPECT_THAT(changed.without_fix(fix),
              HasSubstr("does not hold the code as the fix left it: `return p[n - 1];`"));
}

TEST(Reversal, FollowsEditsAndRenamesAroundTheFix) {
  const std::string fix = "@@ -1,5 +1,5 @@\n int get(int* p, int n, int size) {\n   n += 2;\n"
                          "-  if (n > size) return -1;\n+  if (n < 0 || n >= size) return -1;\n"
                          "   return p[n];\n }\n";
  Code code("int get(int* p, int n, int count) {\n  n += 3;\n"
            "  if (n < 0 || n >= count) return -2;\n  return p[n];\n}\n");
  EXPECT_THAT(code.without_fix(fix), HasSubstr("if (n > count) return -2;"));
}

TEST(Reversal, DoesNotTakeALookAlikeForCodeThatIsGone) {
  const std::string fix = "@@ -1,4 +1,4 @@\n int low(int a, int b) { return a <= b ? a : b; }\n"
                          " int late(int days) {\n-  return days < 9;\n+  return days <= 9;\n }\n";
  Code code("int low(int a, int b) { return a <= b ? a : b; }\n");
  EXPECT_THAT(code.without_fix(fix), HasSubstr("does not hold the code"));
}

TEST(Transplants, PutBackWholeStatementsWithTodaysNames) {
  const Patch fix = parse_patch("fix", "--- code.cpp\n+++ code.cpp\n@@ -1,7 +1,8 @@\n"
                                       " int sum(S* s) {\n   int total = s->start;\n"
                                       "   for (int i = 0; i < s->count; ++i) {\n"
                                       "-    total += s->start * i;\n"
                                       "+    if (i > 9) break;\n+    total += s->start;\n"
                                       "   }\n   return total;\n }\n");
  Code code("struct S { struct { int start; } range; int count; };\n"
            "int sum(S* s) {\n  int all = s->range.start;\n"
            "  for (int i = 0; i < s->count; ++i) {\n    all += i <= 9 ? s->range.start : 0;\n  }\n"
            "  return all * 2;\n}\n");
  Transplants transplants;
  add_transplants(fix.files[0], code.index, {"code.cpp"}, transplants);
  const auto with = [&](const std::vector<Edit>& edits) {
    return apply_edits(edits, "code.cpp", code.text);
  };
  EXPECT_THAT(with(transplants[0].faulty),
              HasSubstr("++i) {\n    all += s->range.start * i;\n  }\n  return all * 2;"));
  EXPECT_THAT(with(transplants[0].fixed),
              HasSubstr("++i) {\n    if (i > 9) break;\n    all += s->range.start;\n  }"));
  EXPECT_THAT(with(transplants.back().faulty), HasSubstr("* i;\n  }\n  return all;"));
}

TEST(Entries, ThatAreStaleComeWithARepair) {
  Code code("int f(int age, int grace) {\n  if (age + 1 > grace) return 5;\n  return 0;\n}\n");
  EXPECT_THAT(code.with("f", "if (days > grace) return 5;", "if (days >= grace) return 5;"),
              HasSubstr(R"(replacement = "if (age + 1 >= grace) return 5;")"));
}

/// `lines` are those of a diff, each with its sign.
std::vector<HunkKind> kinds_in(const std::string& lines) {
  PatchHunk hunk;
  for (const std::string_view line : split_lines(lines)) {
    hunk.lines.push_back({line[0], std::string(line.substr(1))});
  }
  const TokenChanges changes(side_of(hunk, '-'), side_of(hunk, '+'));
  return kinds_of_hunks({&changes}).at(0);
}

TEST(Hunks, ThatAlterBehaviour) {
  for (const char* lines :
       {"+case 3:", "-a = x + y * 2;\n+a = (x + y) * 2;",
        "-#define SQ(x) x * x\n+#define SQ(x) ((x) * (x))", "-free(p);", "-x = a - b;\n+x = b - a;",
        "-x = floor(y);\n+x = ceil(y);", "-x = a * INT_MAX;\n+x = a * LONG_MAX;",
        "-if (a)\n+if (a && p->size > 0)"}) {
    EXPECT_THAT(kinds_in(lines), ElementsAre(HunkKind::behaviour)) << lines;
  }
  EXPECT_THAT(kinds_in("-f(10);\n+f(20);\n g();\n-h(20);\n+h(10);"),
              ElementsAre(HunkKind::behaviour, HunkKind::behaviour));
}

TEST(Hunks, ThatOnlyRefactor) {
  using enum HunkKind;
  EXPECT_THAT(kinds_in("-f(a,b);\n+f(a, b); // Why."), IsEmpty());
  EXPECT_THAT(kinds_in("-int n = 1;\n+const int count = 1;\n g();\n-f(n);\n+f(count);"),
              ElementsAre(cosmetic, cosmetic));
  for (const char* lines :
       {"-return (int)d;\n+return static_cast<int>(d);", "-a = x + y * 2;\n+a = x + (y * 2);",
        " {\n-int a = 1, b = 5;\n+int a = 1, q = 5;", "-return a + b;\n+return (a + b);"}) {
    EXPECT_THAT(kinds_in(lines), ElementsAre(cosmetic)) << lines;
  }
  EXPECT_THAT(kinds_in("-a += 2;\n g();\n+a += 2;"), ElementsAre(moved, moved));
  EXPECT_THAT(kinds_in("+#define MOST 16\n int f(int n) {\n-return n < 16;\n+return n < MOST;"),
              ElementsAre(moved, moved));
  EXPECT_THAT(kinds_in("-for (i = 0; i < n; i++) p[i] = 0;\n+memset(p, 0, n);"),
              ElementsAre(rewritten));
}

TEST(Reversal, KeepsDirectivesOnTheirLinesAndIgnoresComments) {
  Code code("/* it's\n new */\nint f(int a) {\n  ++a;\n  return a;\n}\n");
  EXPECT_EQ(code.without_fix("@@ -2 +2 @@\n- old */\n+ new */\n"), "");
  EXPECT_THAT(
      code.without_fix("@@ -4,5 +4,2 @@\n   ++a;\n-#if 1\n-  ++a;\n-#endif\n   return a;\n"),
      HasSubstr("\n  #if 1\n  ++a;\n#endif\n  return a;"));
}

/// Each line of the fixed function was added, changed or kept, or stands after a removed one.
TEST(Reversal, RestoresAnyCodeFromItsDiff) {
  const std::array statements{"  a += 1;", "  a += 2;",  "  if (a) --a;", "  a = a * a; // note",
                              "",          "#define M 1"};
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    std::string before = "int f(int a) {\n";
    std::string after = before;
    std::string lines = " " + before;
    for (int line = 0; line < 8; ++line) {
      const std::string code = std::string(statements[random() % statements.size()]) + "\n";
      const char sign = "  +-"[random() % 4];
      before += sign == '+' ? "" : code;
      after += sign == '-' ? "" : code;
      lines += sign + code;
    }
    const auto count = [](const std::string& text) { return std::ranges::count(text, '\n'); };
    const std::string hunk =
        fmt::format("@@ -1,{} +1,{} @@\n{}", count(before), count(after), lines);
    const std::string restored = Code(after + "return a;\n}\n").without_fix(hunk);
    if (code_hash_of(before) != code_hash_of(after)) {
      EXPECT_EQ(code_hash_of(restored), code_hash_of(before + "return a;\n}\n"))
          << hunk << restored;
      plan_of(restored);
    }
  }
}

TEST(Patches, AreReadAsGitAndDiffWriteThem) {
  Patch patch = parse_patch(
      "p", "From 1a2b Mon Sep 17\r\nSubject: [PATCH 1/2] Fix a\r\n long line\r\n---\r\n"
           "--- \"a/caf\\303\\251.c\"\r\n+++ \"b/caf\\303\\251.c\"\r\n@@ -3,2 +3,2 @@ f\r\n\r\n--- "
           "x\r\n+y\r\n"
           "\\ No newline at end of file\r\n"
           "--- old/src/a b.c\t2020-01-01\n+++ new/src/a b.c\t2020-01-01\n@@ -5 +4,0 @@\n-z\n");
  const Scratch scratch;
  scratch.write("src/a b.c", "");
  strip_paths(patch, scratch.root());
  Patch of_repository{.files = {{"b/project/src/a b.c"}, {"b/other/src/a b.c"}}};
  strip_paths(of_repository, scratch.root());
  EXPECT_EQ(of_repository.files[0].path, "src/a b.c");
  EXPECT_EQ(of_repository.files[1].path, "other/src/a b.c");
  EXPECT_EQ(patch.subject, "Fix a long line");
  ASSERT_EQ(patch.files.size(), 2U);
  EXPECT_EQ(patch.files[0].path, "café.c");
  EXPECT_EQ(patch.files[0].hunks.at(0).lines.at(1).text, "-- x");
  EXPECT_EQ(patch.files[1].path, "src/a b.c");
  for (const char* bad :
       {"hello\n", "--- a\n+++ b\n@@ -1,2 +1,2 @@\n x\n", "--- a\n+++ b\n@@ -x +1 @@\n"}) {
    EXPECT_THROW(parse_patch("p", bad), Error) << bad;
  }
}

std::string complaint_about(const std::string& catalog) {
  try {
    check_patterns(parse_catalog(catalog).patterns);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(CatalogFile, IsReadStrictly) {
  const std::string head = "[[defect]]\nid = 'a'\nsimulates = 's'\n";
  const std::string edit = "[[defect.edit]]\nfile = 'f'\noriginal = 'x'\nreplacement = ''\n";
  const std::string sound = head + "evidence = 'speculative'\n" + edit;
  const std::string rule = "[[pattern]]\nid = 'p'\nsimulates = 's'\n[[pattern.rule]]\n";
  EXPECT_EQ(complaint_about(sound), "");
  const std::map<std::string, std::string> complaints{
      {head + "evidence = 'empirical'\n" + edit,
       "toml:1:1: 'a' is empirical, so it needs a 'source'"},
      {head + "evidence = 'pattern'\n" + edit, "toml:4:12: 'evidence' cannot be 'pattern'"},
      {head + "evidense = 'empirical'\n" + edit, "Did you mean 'evidence'?"},
      {head + "evidence = 'speculative'\n", "at least one [[defect.edit]]"},
      {sound + sound, "toml:10:6: the entry on line 1 is called 'a' too"},
      {"version = 2", "Upgrade assay"},
      {rule + "match = 'calExpr()'\noperator = 'statement'", "toml:4: the 'match' of pattern 'p'"},
      {rule + "match = 'callExpr()'\nreplace = { target = '{x}' }",
       "uses 'x', which its 'match' does not bind"},
      {rule + "match = 'callExpr()'", "either an edit"}};
  for (const auto& [text, complaint] : complaints) {
    EXPECT_THAT(complaint_about(text), HasSubstr(complaint));
  }
}

TEST(CatalogFile, HoldsAnyCode) {
  for (const char* code :
       {"a\"b\\", "'x'", "x\n\ty'''", "\n\"\"\"\x01", "c == '\\n' ? \"é\" : 0"}) {
    const Defect defect{"i", code, "speculative", "", "", {{"f", "", code, code}}};
    const Defect read = parse_catalog(text_of(defect)).defects.at(0);
    EXPECT_EQ(read.simulates, code);
    EXPECT_EQ(read.edits.at(0).original, code);
  }
}

TEST(BuiltInPatterns, EachHaveASourceAFixtureAndALineInTheManual) {
  const fs::path root = ASSAY_SOURCE_DIR;
  const std::string fixtures = read_file(root / "tests/projects/patterns_c/code.c") +
                               read_file(root / "tests/projects/patterns_cpp/code.h");
  EXPECT_NO_THROW(check_patterns(built_in_patterns()));
  EXPECT_GE(built_in_patterns().size(), 20U);
  for (const Pattern& pattern : built_in_patterns()) {
    EXPECT_THAT(pattern.source, testing::StartsWith("CWE-"));
    EXPECT_THAT(fixtures, HasSubstr("ed " + pattern.id));
    EXPECT_THAT(read_file(root / "docs/patterns.md"), HasSubstr("| `" + pattern.id + "` |"));
  }
}

} // namespace
} // namespace assay
