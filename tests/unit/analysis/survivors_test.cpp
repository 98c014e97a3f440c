#include "analysis/survivors.h"
#include "tests/scratch.h"
#include "tests/unit/analysis/results.h"

namespace assay {
namespace {

MutantResult survivor(const std::string& id, const Exposure& exposure = {}) {
  MutantResult one = mutant_named(id, Status::survived);
  one.exposure = exposure;
  return one;
}

TEST(Cause, IsNotInfectedOnlyIfComparedValuesNeverDiffered) {
  const auto cause = [](const Exposure& exposure) {
    return name_of(cause_of(survivor("", exposure)));
  };
  EXPECT_EQ(name_of(cause_of(mutant_named("", Status::no_coverage))), "not_reached");
  EXPECT_EQ(cause({.compares_values = true, .reached_by = {0}}), "not_infected");
  EXPECT_EQ(cause({.compares_values = true, .reached_by = {0}, .infected_by = 1}), "not_noticed");
  EXPECT_EQ(cause({.compares_values = true}), "not_noticed");
  EXPECT_EQ(cause({.reached_by = {0}}), "not_noticed");
}

/// A file with one function, which is followed by other code.
class OneFunction {
public:
  explicit OneFunction(const std::string& text) {
    result.files["a.c"] = {.text = text + " int next;",
                           .functions = {{{0, static_cast<std::uint32_t>(text.size())}, "f"}}};
  }

  OneFunction& with(const std::string& kind, const std::string& original,
                    Status status = Status::survived) {
    Mutant& mutant = result.mutants.emplace_back(mutant_named(kind, status)).mutant;
    const auto offset = static_cast<std::uint32_t>(result.files["a.c"].text.find(original));
    mutant.operator_name = kind;
    mutant.edits = {{"a.c", offset, original}};
    return *this;
  }

  std::size_t unchecked() const { return unchecked_functions(result).size(); }

  RunResult result;
};

TEST(UncheckedFunctions, LoseTheirWholeBodyUnnoticed) {
  EXPECT_EQ(OneFunction("f() { a(); b(); }").with("function_body", "{ a(); b(); }").unchecked(),
            1U);
  EXPECT_EQ(OneFunction("f() { a(); }").with("statement", "a()").unchecked(), 1U);
  EXPECT_EQ(OneFunction("f() {return x;}").with("return_value", "x").unchecked(), 1U);
  EXPECT_EQ(OneFunction("f() {\n  return x ;\n}").with("return_value", "x").unchecked(), 1U);
}

TEST(UncheckedFunctions, AreNotThoseThatLoseOnlyAPart) {
  EXPECT_EQ(OneFunction("f() { g([] { a(); }); }").with("function_body", "{ a(); }").unchecked(),
            0U);
  EXPECT_EQ(OneFunction("f() { a(); b(); }").with("statement", "a()").unchecked(), 0U);
  EXPECT_EQ(OneFunction("f() { a(); b(); }").with("statement", "b()").unchecked(), 0U);
  EXPECT_EQ(OneFunction("f() { return 1; }").with("literal", "1").unchecked(), 0U);
  EXPECT_EQ(OneFunction("f() {}").with("statement", "next").unchecked(), 0U);
}

TEST(UncheckedFunctions, AreNamedOnceAndOnlyIfRunAndNeverCaught) {
  OneFunction code("f() { return x; }");
  EXPECT_EQ(code.with("return_value", "x", Status::no_coverage).unchecked(), 0U);
  code.with("return_value", "x").with("return_value", "x").with("literal", "x", Status::killed);
  EXPECT_THAT(unchecked_functions(code.result),
              ElementsAre(testing::FieldsAre(code.result.files["a.c"].functions.data(),
                                             &code.result.mutants[1])));
  EXPECT_EQ(code.with("return_value", "x", Status::killed).unchecked(), 0U);
}

TEST(Ranking, PutsAnUncheckedBodyFirstInItsFunction) {
  OneFunction code("f() { a(); }");
  code.with("pattern", "a").with("statement", "a()");
  code.result.mutants[0].mutant.evidence = "pattern";
  EXPECT_EQ(id_list(ranked_survivors(code.result)), "statement pattern");
}

TEST(Ranking, PrefersWhatSurelyDifferedAndWhatMoreTestsReach) {
  RunResult result{.mutants = {mutant_named("unreached", Status::no_coverage, "pattern"),
                               survivor("literal", {true, true, {0}, 1}),
                               survivor("same", {true, true, {0, 1, 2}, 0}),
                               survivor("few", {.reached_by = {0}}),
                               survivor("many", {.reached_by = {0, 1}}),
                               survivor("differed", {true, true, {0}, 1}),
                               mutant_named("pattern", Status::survived, "pattern"),
                               mutant_named("killed", Status::killed)}};
  result.mutants[1].mutant.operator_name = "literal";
  EXPECT_EQ(id_list(ranked_survivors(result)), "pattern differed many few same literal unreached");
}

TEST(Ranking, TakesFunctionsInTurnFromTheOneWithMostSurvivors) {
  RunResult result;
  for (const char* id : {"f1", "f2", "f3", "f4", "g1", "g2", "g3", "h1"}) {
    result.mutants.emplace_back(survivor(id)).mutant.function = id[0];
  }
  for (const std::size_t unreached : {2, 3, 7}) {
    result.mutants[unreached].verdict.status = Status::no_coverage;
  }
  EXPECT_EQ(id_list(ranked_survivors(result)), "g1 f1 g2 f2 g3 h1 f3 f4");
}

TEST(Ranking, PutsTheCatalogFirstWithoutUsingUpItsFunctionsTurns) {
  RunResult result{.mutants = {survivor("other"), survivor("plain"),
                               mutant_named("guess", Status::survived, "speculative"),
                               mutant_named("real", Status::no_coverage, "empirical")}};
  result.mutants[0].mutant.function = "g";
  result.mutants[2].mutant.operator_name = result.mutants[3].mutant.operator_name =
      catalog_operator;
  EXPECT_EQ(id_list(ranked_survivors(result)), "real guess plain other");
}

TEST(Choosing, TakesTwoFromALineBesidesTheCatalog) {
  std::vector all{survivor("known"), survivor("a"),     survivor("b"),
                  survivor("c"),     survivor("below"), survivor("elsewhere")};
  all[0].mutant.operator_name = catalog_operator;
  all[4].mutant.line = 2;
  all[5].mutant.file = "b.c";
  std::vector<const MutantResult*> ranked(all.size());
  std::ranges::transform(all, ranked.begin(), [](const MutantResult& one) { return &one; });
  EXPECT_EQ(id_list(choose_survivors(ranked, 9)), "known a b below elsewhere");
  EXPECT_EQ(id_list(choose_survivors(ranked, 2)), "known a");
}

} // namespace
} // namespace assay
