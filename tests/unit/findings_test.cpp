// Findings of real code, with verdicts that the test gives out.
#include "analysis/findings.h"
#include "support/mapped.h"
#include "support/text.h"
#include "tests/unit/rewrite/snippet.h"

namespace assay {
namespace {

/// Each line ends with what the tests make of its mutants: `//killed`, `//unreached`, `//survived`,
/// or `//never` for a condition that is never true, with an arm that never runs.
class Scored {
public:
  explicit Scored(const std::string& body) {
    const std::string code = "#include <stdlib.h>\n" + body;
    const Plan plan = plan_of(code, {}, "code.c");
    const std::vector<std::string_view> lines = split_lines(code);
    FileResult& file = result.files["code.c"];
    file = {.text = code, .functions = plan.functions.at("code.c")};
    for (std::uint32_t line = 1; line <= lines.size(); ++line) {
      if (contains(lines[line - 1], "//")) {
        file.lines.push_back({line, !lines[line - 1].ends_with("unreached")});
      }
    }
    for (const PlannedMutant& planned : plan.mutants) {
      result.mutants.push_back(with_verdict(planned.mutant, lines[planned.mutant.line - 1]));
    }
  }

  /// "gap first-last", with lines counted from the body's first.
  std::vector<std::string> findings() const {
    return mapped(findings_of(result), [](const Finding& finding) {
      const auto [first, last] = std::ranges::minmax(
          mapped(finding.mutants, [](const MutantResult* one) { return one->mutant.line - 1; }));
      return fmt::format("{} {}-{}", name_of(finding.gap), first, last);
    });
  }

  RunResult result;

private:
  static MutantResult with_verdict(const Mutant& mutant, std::string_view line) {
    MutantResult one{mutant, {Status::killed}, {true, forced_value(mutant).has_value(), {0}, 1}};
    if (line.ends_with("unreached")) {
      one.verdict.status = Status::no_coverage;
    } else if (line.ends_with("survived") ||
               (line.ends_with("never") && forced_value(mutant) == false)) {
      one.verdict.status = Status::survived;
      one.exposure.infected_by = line.ends_with("never") ? 0 : 1;
    }
    return one;
  }
};

TEST(Findings, HoldAllOfAFunctionThatIsNeverCalledOrNeverChecked) {
  EXPECT_THAT(Scored("int f(int a) { //unreached\n"
                     "  if (a > 3) a = 0; //unreached\n"
                     "  return a + 1; //unreached\n}\n"
                     "int g(int a) { //survived\n"
                     "  if (a > 3) a = 0; //survived\n"
                     "  return a + 1; //survived\n}")
                  .findings(),
              ElementsAre("function_unchecked 5-7", "function_not_run 1-3"));
}

TEST(Findings, JoinABranchWithItsCondition) {
  const auto findings = [](const std::string& condition, const std::string& arm) {
    return Scored(fmt::format("int f(int a) {{ //killed\n"
                              "  if (a > 3) {{ //{0}\n"
                              "    a *= 2; //{1}\n"
                              "    a += 5; //{1}\n"
                              "  }}\n"
                              "  return a; //killed\n}}",
                              condition, arm))
        .findings();
  };
  EXPECT_THAT(findings("never", "unreached"), ElementsAre("branch_not_taken 2-4"));
  EXPECT_THAT(findings("survived", "survived"), ElementsAre("branch_unchecked 2-4"));
  EXPECT_THAT(findings("survived", "killed"), ElementsAre("branch_redundant 2-2"));
  EXPECT_THAT(findings("killed", "survived"),
              UnorderedElementsAre("statement 3-3", "statement 4-4"));
}

TEST(Findings, TakeNoArmForAFastPathThatHasNeverDoneAnything) {
  EXPECT_THAT(Scored("int f(int a) { //killed\n"
                     "  if (a > 5) { //survived\n"
                     "    if (a > 1000) //never\n"
                     "      return 7; //unreached\n"
                     "  }\n"
                     "  return a; //killed\n}")
                  .findings(),
              ElementsAre("branch_unchecked 2-4"));
}

TEST(Findings, PartLinesThatDoNotRunWhereOneDoes) {
  EXPECT_THAT(Scored("int f(int a) { //killed\n"
                     "  switch (a) { //killed\n"
                     "  case 1: a += 2; //unreached\n"
                     "    return a * 3; //unreached\n"
                     "  case 2: return a * 4; //killed\n"
                     "  default: return a * 5; //unreached\n}}")
                  .findings(),
              ElementsAre("lines_not_run 3-4", "lines_not_run 6-6"));
}

TEST(Findings, GatherMemoryFaultsAndFailedAllocationsAndPutThemLast) {
  Scored code("static int* fresh(void) { return malloc(sizeof(int)); } //killed\n"
              "int f(int a) { //killed\n"
              "  int* p = fresh(); //killed\n"
              "  if (p == NULL) { //never\n"
              "    return -1; //unreached\n"
              "  }\n"
              "  *p = 4; //survived\n"
              "  free(p); //survived\n"
              "  return a; //killed\n}");
  EXPECT_THAT(code.findings(),
              ElementsAre("statement 7-7", "sanitizer_may_catch 8-8", "failed_allocation 4-5"));
  for (MutantResult& one : code.result.mutants) {
    one.sanitized = {one.mutant.line == 8 ? "address" : ""};
  }
  EXPECT_THAT(code.findings(),
              ElementsAre("statement 8-8", "sanitizer_catches 7-7", "failed_allocation 4-5"));
}

TEST(Findings, TakeNoNullResultForAFailedAllocationUnlessThatIsItsOnlyCause) {
  EXPECT_THAT(Scored("static int* fresh(int a) { return a ? malloc(4) : 0; } //killed\n"
                     "int* f(int a) { //killed\n"
                     "  int* p = fresh(a); //killed\n"
                     "  if (!p) //never\n"
                     "    abort(); //unreached\n"
                     "  return p; //killed\n}")
                  .findings(),
              ElementsAre("branch_not_taken 4-5"));
}

TEST(Findings, PutAGuardThatNoCallerMayNeedAfterARealGap) {
  EXPECT_THAT(Scored("static int f(int* p, int a) { //killed\n"
                     "  if (p == NULL) //never\n"
                     "    return -a * 2 + 1; //unreached\n"
                     "  *p = a + a; //survived\n"
                     "  return a; //killed\n}\nint g(int* p) { return f(p, 1); } //killed")
                  .findings(),
              ElementsAre("statement 4-4", "branch_not_taken 2-3"));
}

TEST(Findings, BlameTheExitStatusForWhatATestHasNoticed) {
  Scored code("int f(int a) { //survived\n  a += 2; //survived\n  return a; //survived\n}\n"
              "int g(int a) { return a * 3 + 1; } //unreached");
  for (MutantResult& one : code.result.mutants) {
    one.verdict.is_unheeded = one.mutant.function == "f";
  }
  EXPECT_THAT(code.findings(), ElementsAre("failure_ignored 1-3", "function_not_run 5-5"));
}

TEST(Findings, CountTheSameCodeOnceAndPutTheCatalogFirst) {
  Scored code("int f(int a) { //killed\n  a = a + 1; //survived\n  return a; //killed\n}");
  const std::size_t all = findings_of(code.result).at(0).count_distinct();
  for (MutantResult& one : code.result.mutants) {
    one.optimised_code =
        one.mutant.operator_name == "statement" || one.mutant.edits[0].replacement == "0" ? 7 : 0;
  }
  EXPECT_EQ(findings_of(code.result).at(0).count_distinct(), all - 1);
  for (const char* evidence : {"speculative", "empirical"}) {
    code.result.mutants.push_back(
        {{.id = evidence, .operator_name = catalog_operator, .evidence = evidence, .edits = {{}}},
         {Status::no_coverage}});
  }
  const auto ranked = ranked_survivors(findings_of(code.result));
  ASSERT_EQ(ranked.size(), all + 2);
  EXPECT_EQ(ranked[0]->mutant.id + " " + ranked[1]->mutant.id, "empirical speculative");
}

/// "text: reason" for each mutant that is ignored.
std::set<std::string> ignored_in(const std::string& code, const MutationSettings& settings = {}) {
  std::set<std::string> ignored;
  for (const PlannedMutant& planned : plan_of(code, settings).mutants) {
    if (planned.mutant.is_ignored()) {
      ignored.insert(planned.mutant.edits[0].original + ": " + planned.mutant.ignored_because);
    }
  }
  return ignored;
}

TEST(Noise, IsAGrowthFactorOnlyWhereMemoryGrows) {
  const std::string grow = "void* realloc(void*, unsigned long);\n"
                           "void* f(void* p, unsigned& capacity) {\n"
                           "  capacity = capacity ? capacity * 2 : 16;\n";
  EXPECT_THAT(ignored_in(grow + "return realloc(p, capacity + 1); }"),
              ElementsAre("16: growth factor", "2: growth factor"));
  EXPECT_THAT(ignored_in(grow + "return realloc(p, capacity * 8); }"),
              ElementsAre("16: growth factor", "2: growth factor"));
  EXPECT_THAT(ignored_in(grow + "return p; }"), IsEmpty());
  EXPECT_THAT(ignored_in(grow + "return realloc(p, capacity); }", {.keep = {"growth factor"}}),
              IsEmpty());
}

TEST(Noise, IsTheMixingOfATablesHashButNotOfAPublishedOne) {
  const std::string body =
      "(const char* s) { unsigned h = 0; while (*s) h = h * 31 ^ *s++; return h % 7; }";
  EXPECT_THAT(ignored_in("static unsigned hash" + body),
              ElementsAre("*: hash mixing", "31: hash mixing", "^: hash mixing"));
  EXPECT_THAT(ignored_in("unsigned hash" + body), IsEmpty());
  EXPECT_THAT(ignored_in("static unsigned fnv1a" + body), IsEmpty());
}

TEST(Noise, IsTheWordingOfAnErrorButNotItsCodeOrOtherText) {
  EXPECT_THAT(
      ignored_in("struct E { E(const char*, const char*); };\nvoid say(const char*);\n"
                 "void f() { say(\"all is well\"); throw E(\"E12\", \"it is too late\"); }"),
      ElementsAre("\"it is too late\": message wording"));
}

} // namespace
} // namespace assay
