// What PICT's format means.
#include "tests/unit/scenario/modelled.h"

namespace assay::scenario {
namespace {

std::vector<std::string> warnings_of(const std::string& text) {
  return Modelled(text).plan->warnings();
}

TEST(Pict, ReusesValuesAndTakesAliasesInTurn) {
  EXPECT_THAT(all_of("A: x | y, z\nB: <A>\n[A] = \"x\";"), ElementsAre("x x", "y z"));
}

TEST(Pict, AsksWhetherAValueIsNegative) {
  const std::string model = "Big A: 1, ~X\nB: 1, ~2\nC: 1, 2\n";
  EXPECT_THAT(all_of(model + "IF IsNegative(big a) THEN [C] = 1 ELSE [C] = 2;"),
              UnorderedElementsAre("X 1 1", "1 1 2", "1 2 2"));
  EXPECT_THAT(all_of(model + "IsPositive();"), ElementsAre("1 1 1", "1 1 2"));
}

TEST(Pict, AWeightCountsWhereCoverageLeavesAChoice) {
  const auto lines =
      Modelled("A: 0,1,2,3,4,5,6,7,8,9,10,11\nB: rare, common (100)\n", {.strength = 1}).lines();
  EXPECT_GE(std::ranges::count_if(lines, [](auto& line) { return line.ends_with("common"); }), 10);
  EXPECT_THAT(lines, Contains(HasSubstr("rare")));
}

TEST(Pict, WithoutNegativeValuesAllArePositive) {
  EXPECT_THAT(all_of("A: 1, 2\nIF IsNegative(A) THEN [A] = 1;"), ElementsAre("1", "2"));
  EXPECT_THAT(all_of("A: 1, 2\nIF IsPositive() THEN [A] = 2;"), ElementsAre("2"));
}

TEST(Pict, AValueIsNotNegativeForItsName) {
  EXPECT_THAT(all_of("A: x, ~X\nIsPositive(A);"), ElementsAre("x"));
}

TEST(Pict, ANameEndsAtTheFirstColonOrElseAtTheFirstSeparator) {
  EXPECT_THAT(all_of("A, 1, 2\nB: x:y\nNotes, \"q\"\nIf, z\n"),
              ElementsAre("1 x:y \"q\" z", "2 x:y \"q\" z"));
  EXPECT_THAT(warnings_of("A: 1\nSize 1, 2\n"),
              ElementsAre("model:2:1: this line has no colon, so 'Size 1' is taken as its name."));
  EXPECT_THAT(warnings_of("A: 1\nB,x:y\n"), ElementsAre(HasSubstr("'B,x' is taken as a name")));
  EXPECT_THAT(warnings_of("A,1\nB,2\n"), ElementsAre(HasSubstr("no line has a colon")));
  EXPECT_THAT(error_of("A: 1\n, a, b"), HasSubstr("model:2:1: this parameter has no name"));
}

TEST(Pict, ANumberAfterAnAtSignIsAStrength) {
  const Modelled modelled("A @ 3: 1\nB@0x2, 1\nC @ 0: 1\nxml/@id: 1\na@b@2: 1\n[A] = 1;");
  EXPECT_THAT(modelled.plan->model().slot_names(), ElementsAre("A", "B", "C", "xml/@id", "a@b@2"));
  EXPECT_EQ(modelled.plan->describe_reach(), "strength 2, strength 3 for A");
  EXPECT_THAT(modelled.plan->warnings(), Contains(HasSubstr("that takes 3 parameters with '@ 3'")));
  EXPECT_THAT(warnings_of("A @ 1: 1\nB: 1\n{A, B}"), ElementsAre(HasSubstr("has no effect")));
}

TEST(Pict, AnExpectedResultFollowsFromTheConstraints) {
  const std::string model = "A: 1, 2\nB: 1, 2\n$Same: yes, no\nIF [A] = [B] THEN [$Same] = \"yes\"";
  EXPECT_THAT(Modelled(model + " ELSE [$Same] = \"no\";").lines(),
              ElementsAre("1 1 yes", "1 2 no", "2 1 no", "2 2 yes"));
  EXPECT_THAT(error_of(model), HasSubstr("model:3:1: the $ makes '$Same' an expected result, but "
                                         "the constraints leave it open for A=1, B=2."));
  EXPECT_THAT(error_of("A: 1\n$X: 1, 2\n$Y: 1, 2\n[$X] = [$Y];"), HasSubstr("leave it open"));
}

TEST(Pict, NumbersAreThoseOfC) {
  EXPECT_THAT(all_of("A: 0x9, 0x10, -0XF, 1e2\n[A] >= 0xA;"), ElementsAre("0x10", "1e2"));
  EXPECT_THAT(all_of("A: 0x9, 0x10\nB: 16\n[A] = [B];"), ElementsAre("0x10 16"));
  EXPECT_THAT(all_of("A: 9, inf, NaN\n[A] > 10 OR [A] = \"nan\";"), ElementsAre("inf", "NaN"));
  EXPECT_THAT(all_of("A: 0xFFFFFFFFFFFFFFFE, 0xFFFFFFFFFFFFFFFF\n[A] < 0xFFFFFFFFFFFFFFFF;"),
              ElementsAre("0xFFFFFFFFFFFFFFFE"));
}

TEST(Pict, AWeightIsAnyNumberFromOne) {
  const std::string model = "A: a (0x10), b (2.5), c (0.5), d (x), e (3.1) (1)";
  EXPECT_THAT(all_of(model), ElementsAre("a", "b", "c (0.5)", "d (x)", "e (3.1)"));
  EXPECT_EQ(Modelled(model).plan->model().slots[0].values[0].weight, 16U);
  EXPECT_THAT(warnings_of(model), ElementsAre(HasSubstr("(2.5) is taken as a weight")));
}

TEST(Pict, LetterCaseCountsInNoScript) {
  const std::string model = "Größe: Ärmel, ДОМ, οδός\n";
  EXPECT_THAT(all_of(model + R"([GRÖßE] IN {"ärmel", "ΟΔΌΣ"};)"), ElementsAre("Ärmel", "οδός"));
  EXPECT_THAT(error_of(model + "grÖße: 1"), HasSubstr("two slots are named"));
  EXPECT_THAT(
      Modelled(model + R"([Größe] <> "дом" AND [Größe] <> "οδός";)", {.is_case_sensitive = true})
          .lines(),
      ElementsAre("Ärmel", "ДОМ"));
}

TEST(Pict, TextIsOrderedAsCapitals) {
  EXPECT_THAT(all_of("A: a_, aa\n[A] > \"ab\";"), ElementsAre("a_"));
}

TEST(Pict, LikeCountsCharactersAndTakesAParameter) {
  EXPECT_THAT(all_of("A: дом, дм, д.м.\n[A] LIKE \"Д?М\";"), ElementsAre("дом"));
  EXPECT_THAT(all_of("A: a.b.c, a.b.cd, axbxc\n[A] LIKE \"*.*.?\";"), ElementsAre("a.b.c"));
  EXPECT_THAT(all_of("A: ab, ba\nB: a*\n[A] LIKE [B];"), ElementsAre("ab a*"));
}

TEST(Pict, AnySpaceIsABlank) {
  EXPECT_THAT(all_of("A\u3000:\u30001,\u00A02\n\u3000\n[A]\u3000>\f1\u3000;"), ElementsAre("2"));
}

TEST(Pict, OnlyACommentMayBeInAnotherEncoding) {
  EXPECT_THAT(all_of("# \x95 one\nA: 1, 2\n[A] = 1\n# \x95\n;"), ElementsAre("1"));
  EXPECT_THAT(error_of("A: 1\nB: \x95"), HasSubstr("model:2:4: this is not UTF-8"));
}

TEST(Pict, ASubModelTakesCommasOrTheSeparator) {
  for (const char* sub_model : {"{ A B } @ 2.0", "{A, B} @ 0x2"}) {
    const Modelled modelled(std::string("A 1 2\nB 1 2\n") + sub_model,
                            {.value_separator = "space"});
    EXPECT_THAT(modelled.plan->model().sub_models.at(0).slots, ElementsAre(0, 1));
    EXPECT_EQ(modelled.plan->model().sub_models.at(0).strength, 2U);
  }
}

} // namespace
} // namespace assay::scenario
