#include "defects/patterns.h"
#include "tests/unit/rewrite/snippet.h"

namespace assay {
namespace {

TEST(Relational, MovesTheBoundaryAndNegates) {
  EXPECT_THAT(edits_of("relational", "bool f(int a) { return a > 1; }"),
              ElementsAre("> -> >=", "> -> <="));
  EXPECT_THAT(edits_of("relational", "bool f(int* p) { return p == nullptr; }"),
              ElementsAre("== -> !="));
}

TEST(Relational, LeavesTheTieOfAMinimumAlone) {
  EXPECT_THAT(edits_of("relational", "int f(int a, int b) { return a < b ? a : b; }"),
              ElementsAre("< -> >="));
}

TEST(Relational, SwapsAnOverloadOnlyForOneThatExists) {
  EXPECT_THAT(edits_of("relational", "struct S { bool operator<(S) const; bool operator>=(S) "
                                     "const; bool operator==(S) const; };"
                                     "bool f(S a, S b) { return a < b || a == b; }"),
              ElementsAre("< -> >="));
}

TEST(Arithmetic, KnowsPointersAndNeutralOperands) {
  EXPECT_THAT(
      edits_of("arithmetic", "long f(char* p, char* q, int n) { return (p + n) - (n + q); }"),
      ElementsAre("+ -> -"));
  EXPECT_THAT(
      edits_of("arithmetic", "int f(int a) { a = a * 1; a = a + 0; a = a * 0; return a % 3; }"),
      ElementsAre("% -> /"));
}

TEST(Arithmetic, DoesNotMergeTokens) {
  EXPECT_THAT(edits_of("arithmetic", "int f(int a, int* p) { return a**p+-a; }"),
              ElementsAre("* -> / ", "+ -> - "));
}

TEST(Logical, KeepsTheGrouping) {
  EXPECT_THAT(edits_of("logical", "bool f(bool a, bool b, bool c) { return a && b && c; }"),
              ElementsAre("a && b -> (a || b)", "&& -> ||"));
  EXPECT_THAT(edits_of("logical", "bool f(bool a, bool b, bool c) { return a || b || c; }"),
              ElementsAre("a || b || c -> (a || b) && c", "|| -> &&"));
}

TEST(Logical, KeepsANegationsTruthValue) {
  EXPECT_THAT(edits_of("logical", "int f(int* p) { if (!p) return 1; return !*p; }"),
              ElementsAre("! -> ", "! -> !!"));
}

TEST(Operand, IsDroppedOnceFromAChain) {
  EXPECT_THAT(edits_of("operand", "int f(int* p, int n) { if (p && n && *p) return 1; return 0; }"),
              ElementsAre("p &&  -> ", " && n -> ", " && *p -> "));
}

TEST(Operand, GivesWayToAPatternThatMakesTheSameEdit) {
  const Plan plan = plan_of("int f(int* p) { if (p && *p > 1) return 1; return 0; }",
                            {.operators = {"operand", "pattern"}, .patterns = built_in_patterns()});
  std::vector<std::string> drop_the_guard;
  for (const PlannedMutant& planned : plan.mutants) {
    if (planned.mutant.edits[0].original.starts_with("p && ")) {
      drop_the_guard.push_back(planned.mutant.pattern);
    }
  }
  EXPECT_THAT(drop_the_guard, ElementsAre("dropped-null-guard"));
}

TEST(Operand, KeepsItsEffectsAndTheTruthValue) {
  EXPECT_THAT(edits_of("operand", "int g(void); int f(int n) { return n || g() > 1; }", "code.c"),
              ElementsAre("n ||  -> ", "g() > 1 -> ((g() > 1) && 0)"));
  EXPECT_THAT(edits_of("operand", "int f(int a, int b) { return a && b; }", "code.c"),
              ElementsAre("a -> 1", "b -> 1"));
}

TEST(Operand, LeavesConstantsAndOverloadsAlone) {
  EXPECT_THAT(edits_of("operand", "struct S { bool operator&&(S) const; };"
                                  "bool f(S a, int n) { return (a && a, n > 0 && sizeof a > 0); }"),
              ElementsAre("n > 0 &&  -> "));
}

TEST(Member, IsOneOfSeveralLabels) {
  EXPECT_THAT(edits_of("member", "int f(char c) { switch (c) { case '1': case '2': case '3':"
                                 "case 'x': return 1; case 'y': return 2;"
                                 "case 'z': default: return 0; } }"),
              ElementsAre("case '1': -> ", "case '3': -> ", "case 'x': -> "));
  EXPECT_THAT(edits_of("member", "enum class K { a, b, c };"
                                 "int f(K k) { switch (k) { case K::a: case K::b: return 1;"
                                 "default: return 0; } }"),
              ElementsAre("case K::a: -> ", "case K::b: -> "));
}

TEST(Member, IsACharacterOfASet) {
  EXPECT_THAT(edits_of("member",
                       R"(#include <string.h>
                          int f(char* s) { return strspn(s, "a\t") + strcmp(s, "xz") +
                                                  strcspn(s, "\1z7") + !strchr("q", *s); })",
                       "code.c"),
              ElementsAre(R"("a\t" -> "\t")", R"("a\t" -> "a")"));
}

TEST(Member, IsFoundInTheArgumentOfAMacro) {
  EXPECT_THAT(edits_of("member",
                       "#include <string.h>\n#define TEXT(x) x\n"
                       "int f(char c) { return strchr(TEXT(\"+*\"), c) != 0; }",
                       "code.c"),
              ElementsAre(R"("+*" -> "*")", R"("+*" -> "+")"));
}

TEST(Bitwise, LeavesStreamsAlone) {
  EXPECT_THAT(edits_of("bitwise", "struct O { O& operator<<(int); O& operator>>(int&); }; void "
                                  "f(O& o, int a) { o << (a & 3) << (a >> 2); }"),
              ElementsAre("& -> |", ">> -> <<"));
}

TEST(Assignments, AreSwappedAndTurnedAround) {
  const char* code = "void f(int& a, double d) { a += 2; a <<= 1; d *= 2; --a; }";
  EXPECT_THAT(edits_of("compound_assignment", code),
              ElementsAre("+= -> -=", "<<= -> >>=", "*= -> /="));
  EXPECT_THAT(edits_of("increment", code), ElementsAre("-- -> ++"));
}

TEST(Unary, KeepsThePromotion) {
  EXPECT_THAT(edits_of("unary", "int f(int a, char c) { return -a + ~c; }"),
              ElementsAre("- -> ", "~ -> +"));
}

TEST(Condition, IsReplacedOrKeepsItsEffects) {
  EXPECT_THAT(edits_of("condition",
                       "bool g(); void f(int a) { if (a) g(); while (g()) {} while (true) {} }"),
              ElementsAre("a -> true", "a -> false", "g() -> g() && false"));
  EXPECT_THAT(
      edits_of("condition", "int f(int a) { return (a = 2) > 1 ? 3 : 4; }", "code.c"),
      ElementsAre("(a = 2) > 1 -> ((a = 2) > 1) || 1", "(a = 2) > 1 -> ((a = 2) > 1) && 0"));
}

TEST(Statement, RemovesWhatHasAnEffect) {
  EXPECT_THAT(edits_of("statement", "void g(); void f(int a) { for (;;) { if (a) continue; g(); a "
                                    "= 1; if (a) break; throw 1; } }"),
              ElementsAre("continue -> ", "g() -> ", "a = 1 -> ", "break -> ", "throw 1 -> "));
}

TEST(Statement, SparesWhatWouldBeUndefinedOrTheSame) {
  EXPECT_THAT(edits_of("statement", "int f(int a) { int b; b = a; while (b) { continue; } switch "
                                    "(a) { case 1: break; } throw b; }"),
              IsEmpty());
}

TEST(ReturnValue, SuitsTheType) {
  EXPECT_THAT(edits_of("return_value", "bool f(int a) { return a; } int* g(int* p) { return p; } "
                                       "int& h(int& r) { return r; } int i() { return 0; }"
                                       "enum E { x, y }; E j() { return x; } struct S { S(int); "
                                       "int m; }; S k(S s) { return s; }"),
              ElementsAre("a -> true", "a -> false", "p -> nullptr", "x -> y"));
}

TEST(Literal, StaysInsideAMacroThatWrapsIt) {
  EXPECT_THAT(edits_of("literal", "#define _T(x) x\n#define TWICE(s) (g(s), g(s))\n"
                                  "void g(const char*); void f() { TWICE(_T(\"a\")); }"),
              ElementsAre("_T(\"a\") -> _T(\"\")"));
}

TEST(Literal, KeepsItsBaseSuffixAndRange) {
  EXPECT_THAT(edits_of("literal",
                       "void g(unsigned long, unsigned char, float, bool, const char*, int*);"
                       "void f() { g(0x10UL, 255, 0.5f, true, \"a\" \"b\", 0); }"),
              ElementsAre("0x10UL -> 0x11UL", "0x10UL -> 0xFUL", "255 -> 254", "0.5f -> 1.5f",
                          "true -> false", "\"a\" \"b\" -> \"\""));
}

TEST(Literal, FlipsTheBooleansOfC) {
  EXPECT_THAT(
      edits_of("literal",
               "#define true ((int)1)\n#define false ((int)0)\nint f(void) { return true; }",
               "code.c"),
      ElementsAre("true -> false"));
}

TEST(FunctionBody, IsEmptiedUnlessAnotherOperatorDoesTheSame) {
  EXPECT_THAT(
      edits_of("function_body",
               "void g(); void f() { g(); g(); } void h() { g(); } long i() { g(); return 2; }"),
      ElementsAre("{ g(); g(); } -> {}", "{ g(); return 2; } -> { return 0; }"));
}

TEST(Templates, GiveOneMutantThatSuitsEveryInstantiation) {
  EXPECT_THAT(edits_of("arithmetic",
                       "template <class T> T f(T a, int n) { return (a + n) + (n + a - a); }"
                       "void g() { f(1, 1); f(\"\", 1); }"),
              ElementsAre("+ -> -", "+ -> -"));
}

TEST(Parser, SeesTheCodeThatTheUsersCompilerSees) {
  EXPECT_THAT(edits_of("arithmetic",
                       "#include <stddef.h>\nint f(int a) {\n#if defined __clang__ || "
                       "__GNUC__ < 9\nreturn a + 2;\n#else\nreturn a * 2;\n#endif\n}"),
              ElementsAre("* -> /"));
}

} // namespace
} // namespace assay
