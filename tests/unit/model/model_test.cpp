#include "model/pattern.h"
#include "model/result.h"
#include "model/verification.h"
#include "tests/scratch.h"

namespace assay {
namespace {

TEST(Status, HasANameAndASide) {
  struct Row {
    Status status;
    std::string name;
    bool detected = false;
    bool undetected = false;
  };
  for (const Row& row : {Row{Status::error, "error"},
                         {Status::killed, "killed", true},
                         {Status::timeout, "timeout", true},
                         {Status::survived, "survived", false, true},
                         {Status::no_coverage, "no_coverage", false, true},
                         {Status::equivalent, "equivalent"},
                         {Status::invalid, "invalid"},
                         {Status::ignored, "ignored"}}) {
    EXPECT_EQ(name_of(row.status), row.name);
    EXPECT_EQ(Json(row.name).get<Status>(), row.status);
    EXPECT_EQ(is_detected(row.status), row.detected) << row.name;
    EXPECT_EQ(is_undetected(row.status), row.undetected) << row.name;
  }
}

template <typename... Values>
std::vector<std::string> names_of(Values... values) {
  return {name_of(values)...};
}

TEST(Names, AreThoseOfTheReports) {
  EXPECT_THAT(names_of(Method::none, Method::probe, Method::shared, Method::build),
              ElementsAre("none", "probe", "switch", "build"));
  EXPECT_THAT(names_of(Standing::holds, Standing::needs_review, Standing::overruled),
              ElementsAre("holds", "needs_review", "overruled"));
  EXPECT_THAT(names_of(Grade::opaque, Grade::strict, Grade::contract, Grade::relational,
                       Grade::structural, Grade::blurry, Grade::weak, Grade::vacuous),
              ElementsAre("opaque", "strict", "contract", "relational", "structural", "blurry",
                          "weak", "vacuous"));
  EXPECT_THAT(names_of(TestVerdict::opaque, TestVerdict::ok, TestVerdict::empty,
                       TestVerdict::vacuous, TestVerdict::skipped),
              ElementsAre("opaque", "ok", "empty", "vacuous", "skipped"));
  EXPECT_EQ(Judgment{.equivalent = true}.verdict(), "equivalent");
  EXPECT_EQ(Judgment().verdict(), "killable");
}

TEST(InspectedTest, IsAsGoodAsItsBestAssertion) {
  const Assertion weak{.grade = Grade::weak};
  const Assertion vacuous{.grade = Grade::vacuous};
  const Assertion opaque{.grade = Grade::opaque, .reason = "a macro"};
  const auto judge = [](const InspectedTest& test) {
    return fmt::format("{}: {}", name_of(test.verdict()), test.reason());
  };
  EXPECT_EQ(judge({.skipped_because = "disabled", .assertions = {weak}}), "skipped: disabled");
  EXPECT_EQ(judge({.assertions = {vacuous, opaque, weak}, .doubt = "a helper"}), "ok: ");
  EXPECT_EQ(judge({.assertions = {vacuous, opaque}}), "opaque: a macro");
  EXPECT_EQ(judge({.assertions = {vacuous}, .doubt = "a helper"}), "opaque: a helper");
  EXPECT_EQ(judge({.assertions = {vacuous}}),
            "vacuous: it asserts only what cannot fail, or next to nothing");
  EXPECT_EQ(judge({}), "empty: it asserts nothing");
}

TEST(Evidence, IsRankedStrongestFirst) {
  EXPECT_THAT(evidence_levels(), ElementsAre("empirical", "pattern", "speculative", "generic"));
  EXPECT_EQ(rank_of_evidence("empirical"), 0U);
  EXPECT_EQ(rank_of_evidence(Mutant().evidence), 3U);
  EXPECT_EQ(Pattern{.source = "CWE-193"}.evidence(), "pattern");
  EXPECT_EQ(Pattern().evidence(), "speculative");
}

TEST(Mutant, KnowsItsOriginAndWhetherItCounts) {
  const Mutant mutant{.operator_name = "catalog", .ignored_because = "logging"};
  EXPECT_TRUE(mutant.is_from_catalog());
  EXPECT_TRUE(mutant.is_ignored());
  EXPECT_FALSE(Mutant().is_from_catalog());
  EXPECT_FALSE(Mutant().is_ignored());
}

TEST(Edits, ApplyToTheirOwnFileAtTheirOriginalOffsets) {
  const std::vector<Edit> edits{{"b.c", 2, "<", "<="}, {"a.c", 0, "x", ""}, {"b.c", 4, "bb", "0"}};
  EXPECT_EQ(apply_edits(edits, "b.c", "a < bb;"), "a <= 0;");
  EXPECT_EQ(apply_edits(edits, "b.c", "< bb;", 2), "<= 0;");
  EXPECT_THAT(edited_files({.edits = edits}), ElementsAre("a.c", "b.c"));
}

TEST(Span, LiesInTheInnermostFunctionThatHoldsAllOfIt) {
  const std::vector<FunctionSpan> functions{{{10, 50}, "outer"}, {{20, 30}, "inner"}};
  const std::map<Span, std::string> names{{{9, 11}, "none"},   {{10, 50}, "outer"},
                                          {{20, 30}, "inner"}, {{20, 31}, "outer"},
                                          {{40, 41}, "outer"}, {{49, 51}, "none"}};
  for (const auto& [span, name] : names) {
    const FunctionSpan* function = function_around(functions, span);
    EXPECT_EQ(function != nullptr ? function->name : "none", name) << span.begin;
  }
  EXPECT_FALSE((Span{10, 50}.contains({9, 11})));
}

std::string standing_of(const MutantResult& one) {
  return fmt::format("{}{}{}", name_of(one.status()), one.is_proved() ? ", proved" : "",
                     one.is_judged_equivalent() ? ", judged" : "");
}

TEST(MutantResult, AProofHoldsUnlessATestOrAPersonDisputesIt) {
  const Verdict survived{Status::survived};
  EXPECT_EQ(standing_of({.verdict = survived}), "survived");
  EXPECT_EQ(standing_of({.verdict = survived, .proof = "p"}), "equivalent, proved");
  EXPECT_EQ(standing_of({.verdict = survived, .proof = "p", .witness = Witness()}),
            "equivalent, proved");
  EXPECT_EQ(standing_of({.verdict = survived, .proof = "p", .judgment = Judgment{true}}),
            "equivalent, proved");
  EXPECT_EQ(standing_of({.verdict = {Status::killed}, .proof = "p"}), "killed");
  EXPECT_EQ(standing_of({.verdict = survived, .proof = "p", .witness = Witness{Search::found}}),
            "survived");
  EXPECT_EQ(standing_of({.verdict = survived, .proof = "p", .judgment = Judgment{false}}),
            "survived");
}

TEST(MutantResult, AJudgmentCountsOnlyWhileItHolds) {
  MutantResult one{.verdict = {Status::no_coverage}, .judgment = Judgment{true}};
  EXPECT_EQ(standing_of(one), "equivalent, judged");
  one.standing = Standing::needs_review;
  EXPECT_EQ(standing_of(one), "no_coverage");
  EXPECT_EQ(standing_of({.verdict = {Status::killed}, .judgment = Judgment{true}}), "killed");
}

TEST(Engines, AgreeIfTheirVerdictsCountAlike) {
  const auto agree = [](Status fast, Status rebuild) {
    return Comparison{.fast = {fast}, .rebuild = {rebuild}}.agrees();
  };
  EXPECT_TRUE(agree(Status::killed, Status::timeout));
  EXPECT_TRUE(agree(Status::no_coverage, Status::survived));
  EXPECT_TRUE(agree(Status::invalid, Status::invalid));
  for (const Status status : {Status::killed, Status::survived, Status::invalid, Status::error}) {
    EXPECT_FALSE(agree(status, Status::error));
    EXPECT_FALSE(agree(Status::error, status));
  }
  EXPECT_TRUE((Control{.expected = Status::killed, .verdict = {Status::killed}}.holds()));
  EXPECT_FALSE((Control{.expected = Status::killed, .verdict = {Status::timeout}}.holds()));
}

} // namespace
} // namespace assay
