#include "tests/unit/scenario/modelled.h"

namespace assay::scenario {
namespace {

using testing::UnorderedElementsAreArray;

std::string with_verb(const std::string& verb, const std::string& constraint = "",
                      const std::string& more_slots = "") {
  return fmt::format(R"({{"slots": [{{"sheet": "S", "alias": "{}", "values": ["a", "b", "c"]}}{}],
                         "constraints": [{}]}})",
                     verb, more_slots, constraint.empty() ? "" : Json(constraint).dump());
}

TEST(Verbs, ChooseAsTheirNamesSay) {
  EXPECT_THAT(all_of(with_verb("choose_one")), ElementsAre("a", "b", "c"));
  EXPECT_THAT(all_of(with_verb("optional")), ElementsAre("-", "a", "b", "c"));
  EXPECT_THAT(all_of(with_verb("choose(2)")), ElementsAre("ab", "ac", "bc"));
  EXPECT_THAT(all_of(with_verb("subsets")),
              UnorderedElementsAre("-", "a", "b", "c", "ab", "ac", "bc", "abc"));
  EXPECT_THAT(all_of(with_verb("permute")), ElementsAre("abc", "acb", "bac", "bca", "cab", "cba"));
  EXPECT_THAT(all_of(with_verb("permute(1..2)")),
              UnorderedElementsAre("a", "b", "c", "ab", "ac", "ba", "bc", "ca", "cb"));
  EXPECT_THAT(all_of(with_verb("sequence(2)")),
              ElementsAre("aa", "ab", "ac", "ba", "bb", "bc", "ca", "cb", "cc"));
}

TEST(Constraints, SpeakOfSequences) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
      {R"([S] CONTAINS "a")", {"a", "ab", "ac", "ba", "ca"}},
      {R"([S] NOT CONTAINS "a")", {"b", "c", "bc", "cb"}},
      {R"("c" COMES BEFORE "a" IN [S])", {"ca"}},
      {R"([S.length] = 1)", {"a", "b", "c"}},
      {R"([S.1] = "b" AND [S.last] <> "a")", {"b", "bc"}},
      {R"([S.2] = "")", {"a", "b", "c"}}};
  for (const auto& [constraint, expected] : cases) {
    EXPECT_THAT(all_of(with_verb("permute(1..2)", constraint)), UnorderedElementsAreArray(expected))
        << constraint;
  }
}

TEST(Events, StrikeAtEachMoment) {
  const auto event = [](const char* key) {
    return fmt::format(R"(, {{"sheet": "E", "alias": "optional", "values": ["x"], "{}": "S"}})",
                       key);
  };
  const std::string only_ab = R"("a" COMES BEFORE "b" IN [S])";
  EXPECT_THAT(all_of(with_verb("permute(2)", only_ab, event("during"))),
              ElementsAre("ab - -", "ab x 1", "ab x 2"));
  EXPECT_THAT(all_of(with_verb("permute(2)", only_ab, event("between"))),
              ElementsAre("ab - -", "ab x 0", "ab x 1", "ab x 2"));
  EXPECT_THAT(all_of(with_verb("permute(2)", only_ab + R"( AND [E.step] = "b")", event("during"))),
              ElementsAre("ab x 2"));
}

TEST(Constraints, ArePicts) {
  const std::string model = "# Sizes\nN: 2, 10, 9.5\nT: Fat, NTFS | nt (3)\n";
  const std::vector<std::pair<std::string, std::size_t>> cases{
      {"[N] < 10;", 4},
      {"[N] IN {2, 10};", 4},
      {R"([t] = "fat";)", 3},
      {R"([T] LIKE "N?F*";)", 3},
      {R"(IF [T] = "Fat" THEN [N] = 2 ELSE [N] > 2;)", 3},
      {R"(NOT [N] = 2 AND [T] = "Fat" OR [N] = 2;)", 4},
      {"NOT ([N] = 2 OR\n # a comment\n [N] = 10);", 2}};
  for (const auto& [constraint, expected] : cases) {
    EXPECT_EQ(all_of(model + constraint).size(), expected) << constraint;
  }
}

TEST(Models, OnlyTheContextIsReduced) {
  const std::string context =
      R"(, {"sheet": "A", "values": [1, 2]}, {"sheet": "B", "values": [1, 2]},
                                   {"sheet": "C", "values": [1, 2]})";
  EXPECT_EQ(Modelled(with_verb("permute", "", context), {.strength = 2}).lines().size(), 4U * 6);
}

TEST(Models, AHugeOneIsCountedAndRefused) {
  Json values;
  for (int value = 0; value < 25; ++value) {
    values.push_back(std::to_string(value));
  }
  const Modelled huge(Json{{"slots", {{{"sheet", "S"}, {"alias", "permute"}, {"values", values}}}},
                           {"constraints", {R"("3" COMES BEFORE "7" IN [S])"}}}
                          .dump());
  EXPECT_EQ(huge.plan->selected(), Count("7755605021665492992000000"));
  EXPECT_EQ(huge.plan->cases(3).size(), 3U);
  EXPECT_THROW(huge.plan->cases(), Error);
}

TEST(Models, WarnOfIdleConstraintsAndUnreachableValues) {
  const Modelled modelled("A: 1, 2\nB: 1, 2\n[A] < 5;\n[B] = 1;\n");
  EXPECT_THAT(modelled.plan->warnings(),
              ElementsAre("model:3:1: this constraint excludes nothing.",
                          HasSubstr("the value '2' of 'B' unreachable")));
}

TEST(Models, AnErrorHasItsPosition) {
  const std::vector<std::array<std::string, 3>> cases{
      {"Size: 1, 2\n[Sise] = 1;", "model:2:1:", "Did you mean 'Size'?"},
      {"A: 1, 2\nIF [A] = 1 [A] = 2;", "model:2:12:", "THEN"},
      {"A: 1, 2\n[A] > 2;", "model:2:1:", "no case is left"},
      {"A: 1\nA: 2", "model:2:1:", "'A'"},
      {"A: 1\njust words", "model:2:1:", "neither a parameter"},
      {"", "model:1:1:", "no parameters"},
      {"{\"slots\": [\n}", "model:2:1:", "JSON"},
      {with_verb("permutte"), "model:1:36:", "Did you mean 'permute'?"},
      {with_verb("choose(4)"), "model:1:36:", "at most 3"},
      {R"({"spec_version": "2"})", "model:1:18:", "newer"},
      {"A: 1\n" + std::string(5000, '(') + "[A] = 1", "model:2:", "nested"}};
  for (const auto& [text, place, cause] : cases) {
    EXPECT_THAT(error_of(text), testing::AllOf(HasSubstr(place), HasSubstr(cause)));
  }
}

TEST(Models, DamagedOnesAreReadOrRejected) {
  const std::vector<std::string> whole{
      "A: 1, ~2 (3)\nB: x|y, <A>\n{A, B} @ 2\nIF [A] IN {1} THEN NOT ([B] LIKE \"x*\") ELSE [A] = "
      "2;",
      with_verb("permute(1..2)", R"("a" COMES BEFORE "b" IN [S] OR [S.2] = [S.last])")};
  std::size_t rejected = 0;
  for (const std::string& text : whole) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      for (const std::string& damaged : {text.substr(0, at), std::string(text).erase(at, 1)}) {
        const std::string error = error_of(damaged);
        rejected += error != "no error" ? 1 : 0;
        EXPECT_TRUE(error == "no error" || error.starts_with("model:")) << damaged << error;
      }
    }
  }
  EXPECT_GT(rejected, 100U);
}

} // namespace
} // namespace assay::scenario
