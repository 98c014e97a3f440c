// Putting together what several units have found.
#include "inspect/inspector.h"

#include <gmock/gmock.h>

namespace assay {
namespace {

using testing::ElementsAre;
using testing::Field;

Assertion asserting(const std::string& code, Grade grade = Grade::strict) {
  return {.code = code, .grade = grade};
}

auto is_named(const std::string& name) {
  return Field(&InspectedTest::name, name);
}

TEST(Findings, KeepEveryTestAndTheSameNamesakeInAnyOrder) {
  const TestFindings one{{{.name = "One"}}, {{"check()", {.file = "a.cpp"}}}};
  const TestFindings two{{{.name = "Two"}}, {{"check()", {.file = "b.cpp"}}}};
  for (const auto& [first, second] : {std::pair(one, two), std::pair(two, one)}) {
    TestFindings all;
    all.absorb(first);
    all.absorb(second);
    EXPECT_THAT(all.tests, testing::UnorderedElementsAre(is_named("One"), is_named("Two")));
    EXPECT_EQ(all.functions.at("check()").file, "b.cpp");
  }
}

TEST(ResolvedTests, GainTheAssertionsOfEachHelperOnce) {
  TestFindings findings;
  findings.tests.push_back({.assertions = {asserting("own")}, .unseen = {{"f", "no f"}}});
  findings.functions["f"] = {.assertions = {asserting("in f")}, .unseen = {{"g", "no g"}}};
  findings.functions["g"] = {.assertions = {asserting("in g")}, .unseen = {{"f", "no f"}}};
  const InspectedTest test = resolve_tests(findings).at(0);
  EXPECT_THAT(test.assertions, ElementsAre(asserting("own"), asserting("in f"), asserting("in g")));
  EXPECT_EQ(test.doubt, "");
}

TEST(ResolvedTests, KeepTheirFirstDoubt) {
  const auto doubt_of = [](const std::string& own, const std::string& callee) {
    const TestFindings findings{{{.doubt = own, .unseen = {{callee, "not found"}}}},
                                {{"helper", {.doubt = "the helper's"}}}};
    return resolve_tests(findings).at(0).doubt;
  };
  EXPECT_EQ(doubt_of("", "missing"), "not found");
  EXPECT_EQ(doubt_of("", "helper"), "the helper's");
  EXPECT_EQ(doubt_of("its own", "missing"), "its own");
  EXPECT_EQ(doubt_of("its own", "helper"), "its own");
}

TEST(ResolvedTests, AreInTheOrderOfTheirPlaces) {
  const TestFindings findings{
      {{"A", "b.cpp", 1}, {"C", "a.cpp", 9}, {"B", "a.cpp", 9}, {"D", "a.cpp", 2}}};
  EXPECT_THAT(resolve_tests(findings),
              ElementsAre(is_named("D"), is_named("B"), is_named("C"), is_named("A")));
}

TEST(ResolvedTests, OfOneCompiledInSeveralWaysTheOneThatAssertsMostStands) {
  TestFindings findings;
  findings.tests.push_back({.assertions = std::vector(3, asserting("a", Grade::vacuous))});
  findings.tests.push_back({.assertions = std::vector(1, asserting("b"))});
  findings.tests.push_back({.assertions = std::vector(2, asserting("c"))});
  const std::vector<InspectedTest> tests = resolve_tests(findings);
  ASSERT_EQ(tests.size(), 1U);
  EXPECT_THAT(tests[0].assertions, ElementsAre(asserting("c"), asserting("c")));
}

} // namespace
} // namespace assay
