#include "support/error.h"
#include "tests/unit/rewrite/snippet.h"

namespace assay {
namespace {

/// For each line with arithmetic, the reason why it is ignored.
std::vector<std::string> reasons_in(const std::string& code, MutationSettings settings = {}) {
  settings.operators = {"arithmetic"};
  std::vector<std::string> reasons;
  for (const PlannedMutant& planned : plan_of(code, settings).mutants) {
    reasons.push_back(planned.mutant.ignored_because);
  }
  return reasons;
}

std::vector<std::string> ids_in(const std::string& code) {
  std::vector<std::string> ids;
  for (const PlannedMutant& planned : plan_of(code).mutants) {
    if (planned.mutant.function == "n::f") {
      ids.push_back(planned.mutant.id);
    }
  }
  return ids;
}

TEST(Filters, NameWhatTheyLeaveOut) {
  const char* code = R"(#include <assert.h>
    #include <stdio.h>
    struct Sink { Sink& operator<<(int); void reserve(int); } sink;
    #define LOG(level) sink
    double log(double);
    void audit(int);
    double f(int a) {
      assert(a + 1);
      LOG(INFO) << a + 2;
      if (a + 3) { fprintf(stderr, "!"); }
      sink.reserve(a + 4);
      audit(a + 5);
      return log(a + 6);
    })";
  EXPECT_THAT(reasons_in(code),
              ElementsAre("assertion", "logging", "logging", "capacity hint", "", ""));
  EXPECT_THAT(reasons_in(code, {.logging = {"aud*"}, .keep = {"reserve"}}),
              ElementsAre("assertion", "logging", "logging", "", "logging", ""));
}

TEST(Comments, IgnoreALineTheNextLineOrARange) {
  EXPECT_THAT(reasons_in(R"(void f(int a, const char* s) {
      a = a + 1; // assay: ignore -- one
      // assay: ignore-next-line [arithmetic, literal] -- two
      a = a + 2;
      a = a + 3; /* assay: ignore relational */
      // assay: ignore-begin
      a = a + 4;
      // assay: ignore-end
      a = a + 5; s = "// assay: ignore";
    })"),
              ElementsAre("comment: one", "comment: two", "", "comment", ""));
}

TEST(Comments, OfMullAreHonoured) {
  EXPECT_THAT(reasons_in(R"(void f(int a, const char* s) {
      a = a + 1; // mull-ignore
      // mull-ignore-next: cxx_mul_to_div, cxx_arithmetic
      a = a + 2;
      a = a + 3; /* mull-ignore: cxx_sub_to_add, cxx_unheard_of */
      // mull-off
      a = a + 4; // mull-ignore: cxx_calls
      // mull-on
      a = a + 5; s = "// mull-ignore";
      // mull-off: cxx_all
      a = a + 6;
    })"),
              ElementsAre("comment: mull-ignore", "comment: mull-ignore-next", "",
                          "comment: mull-off", "", "comment: mull-off"));
}

TEST(Comments, OfMullLeaveOutOnlyTheSwapsThatTheyName) {
  EXPECT_THAT(edits_of("relational", "bool f(int a) { return a < 5 && a <= 7; } "
                                     "// mull-ignore: cxx_lt_to_le"),
              ElementsAre("< -> >=", "<= -> <", "<= -> >"));
  EXPECT_THAT(edits_of("bitwise", "int f(int a, int b) { return a | b & 4; } "
                                  "// mull-ignore: cxx_or_to_and"),
              ElementsAre(HasSubstr("&")));
}

TEST(Comments, ThatMakeNoSenseAreErrors) {
  const auto says = [](const char* words) {
    return testing::ThrowsMessage<Error>(HasSubstr(words));
  };
  EXPECT_THAT([] { plan_of("void f() {}\n// assay: ignore arithmetc"); },
              says("code.cpp:2: 'arithmetc' is not an operator. Did you mean"));
  EXPECT_THAT([] { plan_of("void f() {} // assay: ignore-begin"); }, says("never closed"));
  EXPECT_THAT([] { plan_of("void f() {} // assay: ignore-end"); }, says("no 'ignore-begin'"));
  EXPECT_THAT([] { plan_of("void f() {} // assay: ignroe"); }, says("Did you mean 'ignore'?"));
}

TEST(Ids, OutliveReformattingAndEditsElsewhere) {
  const auto before =
      ids_in("namespace n { int f(int a) { if (a > 1) a += 1; a += 1; return a; } }");
  const auto after = ids_in("int other(int a) { return a + 1; }\nnamespace n {\nint f(int a)\n{\n  "
                            "if (a>1) // why\n    a += 1;\n  a += 1;\n  return a;\n}\n}");
  EXPECT_EQ(before, after);
  EXPECT_EQ(std::set(before.begin(), before.end()).size(), before.size());
}

TEST(Ids, AreFixedForUsersWhoStoreThem) {
  EXPECT_EQ(plan_of("bool f(int a, int b) { return a == b; }", {.operators = {"relational"}})
                .mutants.at(0)
                .mutant.id,
            "d5aadb73");
}

} // namespace
} // namespace assay
