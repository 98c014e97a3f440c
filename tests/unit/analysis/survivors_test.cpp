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

} // namespace
} // namespace assay
