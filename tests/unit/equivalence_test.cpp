#include "analysis/score.h"
#include "equivalence/judgments.h"
#include "equivalence/prover.h"
#include "support/text.h"
#include "tests/unit/rewrite/snippet.h"

namespace assay {
namespace {

/// "original -> replacement" for each mutant that the prover calls equivalent.
std::vector<std::string> proved_in(const std::string& code, const std::string& operator_name) {
  const Snippet snippet(code, {.operators = {operator_name}}, "code.cpp");
  const Plan plan = snippet.plan();
  std::vector<std::size_t> candidates;
  for (std::size_t index = 0; index < plan.mutants.size(); ++index) {
    if (can_be_proved(plan.mutants[index])) {
      candidates.push_back(index);
    }
  }
  EXPECT_THAT(candidates, Not(IsEmpty())) << code;
  Console nowhere(-1);
  Progress progress(nowhere, "", 0);
  std::vector<std::string> proved;
  const Proofs proofs = prove_equivalent(plan, {candidates, {candidates.begin(), candidates.end()}},
                                         snippet.input, progress);
  EXPECT_THAT(proofs.failures, IsEmpty());
  for (const auto& [index, method] : proofs.equivalent) {
    const Edit& edit = plan.mutants[index].mutant.edits.at(0);
    proved.push_back(edit.original + " -> " + edit.replacement);
  }
  return proved;
}

TEST(Prover, FindsMutantsThatCompileToTheSameCode) {
  EXPECT_THAT(proved_in("int f(int a) { int x = 0; x = a + 5; return x; }", "literal"),
              ElementsAre("0 -> 1"));
  EXPECT_THAT(proved_in("int f(unsigned a) { return (a + 256) & 255; }", "arithmetic"),
              ElementsAre("+ -> -"));
  EXPECT_THAT(proved_in("struct S { int n; int size() const { return n; } };\n"
                        "int f(S s) { if (s.size() == 0) return 0; return s.size(); }",
                        "condition"),
              ElementsAre("s.size() == 0 -> false"));
}

TEST(Prover, NeedsEveryInstantiationAndAtLeastOne) {
  const std::string code = "template <class T> T f(T a) { if (a < T()) return T(); return a; }\n";
  const std::string with_unsigned = code + "unsigned u(unsigned a) { return f(a); }\n";
  EXPECT_THAT(proved_in(code, "condition"), IsEmpty());
  EXPECT_THAT(proved_in(with_unsigned, "condition"), ElementsAre("a < T() -> false"));
  EXPECT_THAT(proved_in(with_unsigned + "int s(int a) { return f(a); }", "condition"), IsEmpty());
}

TEST(Prover, DoesNotLeanOnUndefinedBehaviourOrOnWhatCanBeReplaced) {
  for (const auto& [code, mutant] : std::map<std::string, std::string>{
           {"int f(int a) { int x; if (a | 1) x = 5; return x; }", "a | 1 -> false"},
           {"int f(int a) { if (a + 1 < a) return 0; return 1; }", "a + 1 < a -> false"},
           {"int f(int n) { if (n == 0) return 0; return f(n - 1); }", "n == 0 -> false"},
           {"int f(int a) { if (a) return 1; if (!a) return 1; }", "!a -> false"},
           {"__attribute__((weak)) int g() { return 0; }\nint f() { if (g()) return 7; return 1; }",
            "g() -> false"},
       }) {
    EXPECT_THAT(edits_of("condition", code), Contains(mutant));
    EXPECT_THAT(proved_in(code, "condition"), Not(Contains(mutant))) << code;
  }
}

TEST(Prover, AssumesNothingOfWhatAMutantLeavesUndefined) {
  EXPECT_THAT(proved_in("static void set(int* on) { *on = 1; }\nvoid emit();\nvoid f() { int on; "
                        "set(&on); if (on) emit(); }",
                        "statement"),
              IsEmpty());
  EXPECT_THAT(
      proved_in("unsigned f(int on, unsigned v) { if (on) return v >> 31; return v >> 31; }",
                "literal"),
      IsEmpty());
  EXPECT_THAT(proved_in("extern \"C\" void* memcpy(void*, const void*, unsigned long);\n"
                        "int g(void* p) { int w; memcpy(&w, p, 4); return w; }",
                        "literal"),
              IsEmpty());
}

TEST(Prover, SeesAllThatASanitizerOrAFailingAllocatorWould) {
  const std::string library = "#include <stdlib.h>\n#include <string.h>\n";
  for (const auto& [code, operator_name] : std::vector<std::pair<std::string, std::string>>{
           {"void f() { void* p = malloc(8); free(p); }", "statement"},
           {"void f() { void* p = malloc(8); free(p); }", "literal"},
           {"int f() { int* p = new int(); int v = *p; delete p; return v; }", "statement"},
           {"int f() { void* p = malloc(8); if (!p) return 1; free(p); return 0; }", "condition"},
           {"void f(char* key) { memset(key, 0, 16); free(key); }", "literal"},
           {"void f(int* p) { int unused = p[3]; }", "literal"},
           {"void f(char* text) { size_t unused = strlen(text + 2); }", "literal"},
           {"void f(unsigned i) { int a[4]; if (i < 4) a[i] = i; }", "literal"},
           {"int f(int a) { return (a + 256) & 255; }", "arithmetic"},
           {"int f(char* p, long n) { if (!p) return 0; return p + n - p - n; }", "condition"},
           {"static unsigned at(unsigned n) { return n / 2; }\n"
            "void f(char* p, unsigned n) { char unused = p[at(n)]; }",
            "arithmetic"},
           {"int f(int x) { if (x != 0) return 1; if (x == 0) return 1; __builtin_unreachable(); }",
            "relational"},
       }) {
    EXPECT_THAT(proved_in(library + code, operator_name), IsEmpty()) << code;
  }
}

TEST(Prover, KeepsTheCheckOfALeftShiftAndTheEndOfAScope) {
  EXPECT_THAT(proved_in("int f() { int z = 1; int* p; { int y = 1; p = &y; p = &z; } return *p; }",
                        "statement"),
              IsEmpty());
  EXPECT_THAT(
      proved_in("int f(int x) { if (x < 0) return (unsigned)x << 1; return x << 1; }", "condition"),
      Not(Contains("x < 0 -> false")));
}

TEST(Prover, KnowsAllCallersOfAStaticFunction) {
  const std::string guarded = "int f(int* p) { if (!p) return 9; return *p; }\n";
  const std::string caller = "int g(int v) { return f(&v); }\n";
  EXPECT_THAT(proved_in("static " + guarded + caller, "condition"), ElementsAre("!p -> false"));
  EXPECT_THAT(
      proved_in("static " + guarded + "int h(int* p) { return p ? f(p) : 3; }", "condition"),
      ElementsAre("!p -> false"));
  for (const char* other : {"int h(int* p) { return f(p); }", "int (*h)(int*) = f;",
                            "int h() { return f(nullptr); }"}) {
    EXPECT_THAT(proved_in(fmt::format("static {}{}{}", guarded, caller, other), "condition"),
                IsEmpty())
        << other;
  }
  EXPECT_THAT(proved_in(guarded + caller, "condition"), IsEmpty());

  const std::string ranged = "static int f(int n) { if (n > 5) return 0; return n; }\n";
  EXPECT_THAT(proved_in(ranged + "int g() { return f(1) + f(4); }", "condition"),
              ElementsAre("n > 5 -> false"));
  EXPECT_THAT(proved_in(ranged + "int g() { return f(1) + f(6); }", "condition"), IsEmpty());
}

TEST(Prover, KnowsAResultThatIsOnlyTestedForTruth) {
  const std::string code = "void e();\nstatic int f(int a) { e(); return a ? 7 : a; }\n";
  EXPECT_THAT(proved_in(code + "void g(int a) { if (f(a)) e(); }", "literal"),
              ElementsAre("7 -> 8", "7 -> 6"));
  EXPECT_THAT(proved_in(code + "void g(int a) { if (f(a) == 7) e(); }", "literal"), IsEmpty());
  EXPECT_THAT(proved_in(code + "int g(int a) { return f(a); }", "literal"), IsEmpty());
  EXPECT_THAT(proved_in(code + "void g(int a) { if (f(a)) e(); }", "condition"),
              ElementsAre("a -> false"));
}

TEST(Prover, AsksTheSolverWhereTheOptimiserSeesADifference) {
  const auto skipping = [](const std::string& spare) {
    return "void e(int);\nvoid f(const char* text) { for (; *text; ++text) {\n"
           "switch (*text) { case " +
           spare +
           ": case 'a': return; }\n"
           "if (*text < ' ' || *text == 127) e(*text); } }";
  };
  EXPECT_THAT(proved_in(skipping("' '"), "relational"), ElementsAre("< -> <="));
  EXPECT_THAT(proved_in(skipping("'b'"), "relational"), IsEmpty());
}

TEST(Prover, SeesWhatOnlyALaterTurnOfALoopShows) {
  for (const char* code :
       {"int f(int n) { int step = 1, sum = n; while (n-- > 0) { sum ^= step; step <<= 1; } return "
        "sum; }",
        "void e(int);\nvoid f(int n) { for (int i = n; i != n + 9; ++i) if (i == n + 5) e(i); }"}) {
    EXPECT_THAT(proved_in(code, "literal"), IsEmpty()) << code;
    EXPECT_THAT(proved_in(code, "condition"), IsEmpty()) << code;
  }
}

Judgment judgment(const std::string& reason, bool equivalent = true) {
  return {equivalent, reason, "someone", "2026-01-02", "words", "hash"};
}

TEST(JudgmentsFile, KeepsCommentsAndAnyText) {
  const std::string reason = "a \"b\" \\ {c} = #\nd";
  std::string text = with_judgment("", "b41c09e2", judgment("first"));
  text = replace_all(text, "\"b41c", "# Ask about this one.\n\"b41c");
  text = with_judgment(with_judgment(text, "b0000000", judgment(reason)), "late-fee",
                       judgment("r", false));
  EXPECT_THAT(text, HasSubstr("# Ask about this one.\n\"b41c09e2\" = { verdict = \"equivalent\""));
  text =
      with_judgment(with_judgment(text, "b41c09e2", judgment("second")), "late-fee", std::nullopt);
  EXPECT_EQ(parse_judgments(text),
            (Judgments{{"b0000000", judgment(reason)}, {"b41c09e2", judgment("second")}}));
  EXPECT_THROW(parse_judgments("[judgments]\na = { verdict = 'equivalent' }"), Error);
  EXPECT_THROW(parse_judgments("version = 2"), Error);
}

TEST(JudgmentsFile, MergesInGit) {
  const Scratch scratch;
  const std::string base = with_judgment("", "10000000", judgment("r"));
  scratch.write("base", base);
  scratch.write("ours", with_judgment(base, "50000000", judgment("r")));
  scratch.write("theirs", with_judgment(base, "60000000", judgment("r")));
  ASSERT_EQ(scratch.shell("git merge-file ours base theirs").status, 0);
  EXPECT_EQ(parse_judgments(read_file(scratch.root() / "ours")).size(), 3U);
}

TEST(Judging, CountsOnlyAJudgmentThatStillHolds) {
  RunResult result;
  const auto add = [&](const char* id, Status status, const char* code, const char* proof = "") {
    result.mutants.push_back(
        {.mutant = {.id = id, .code_hash = code}, .verdict = {status}, .proof = proof});
  };
  add("holds", Status::survived, "hash");
  add("changed", Status::survived, "other");
  add("killed", Status::killed, "hash");
  add("proved", Status::no_coverage, "hash", "method");
  add("disputed", Status::survived, "hash", "method");
  apply_judgments(result, {{"holds", judgment("r")},
                           {"changed", judgment("r")},
                           {"killed", judgment("r")},
                           {"disputed", judgment("r", false)},
                           {"gone", judgment("r")}});
  const Score score = figures_of(result).score;
  EXPECT_EQ(score.proved(), 1U);
  EXPECT_EQ(score.judged, 1U);
  EXPECT_EQ(score.ratio().total, 3U);
  EXPECT_EQ(score.ratio_without_judgments().total, 4U);
  EXPECT_THAT(result.warnings,
              ElementsAre(HasSubstr("overruled: killed"), HasSubstr("until then: changed"),
                          HasSubstr("a mutant: gone")));
}

} // namespace
} // namespace assay
