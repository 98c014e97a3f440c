#include "analysis/estimate.h"
#include "reports/mutation/formats.h"
#include "reports/mutation/json.h"
#include "reports/mutation/wording.h"
#include "results.h"
#include "support/random.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace assay {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string interval(Ratio seen, Ratio drawn) {
  const Interval found = interval_for(seen, drawn);
  return fmt::format("{} to {}", found.low, found.high);
}

TEST(Estimate, IsWilsonsIntervalInALargeProject) {
  EXPECT_EQ(interval({50, 100}, {100, 100'000'000}), "40.3 to 59.7");
  EXPECT_EQ(interval({9, 10}, {10, 100'000'000}), "59.5 to 98.3");
  EXPECT_EQ(interval({0, 20}, {20, 100'000'000}), "0 to 16.2");
  EXPECT_EQ(interval({20, 20}, {20, 100'000'000}), "83.8 to 100");
}

TEST(Estimate, NarrowsAsTheSampleNearsTheWhole) {
  EXPECT_EQ(interval({50, 100}, {100, 200}), "43.1 to 56.9");
  EXPECT_EQ(interval({2, 4}, {4, 6}), "23.6 to 76.4");
  EXPECT_EQ(interval({50, 100}, {100, 100}), "50 to 50");
  EXPECT_EQ(interval({1, 1}, {1, 1}), "100 to 100");
}

TEST(Estimate, SaysNothingIfNoMutantOfTheSampleCounts) {
  EXPECT_EQ(interval({0, 0}, {5, 100}), "0 to 100");
}

TEST(Estimate, HoldsTheTrueScoreAsOftenAsItClaims) {
  Random random(1, 0);
  int held = 0;
  for (int round = 0; round < 1000; ++round) {
    Ratio left{300, 400};
    Ratio seen;
    for (; seen.total < 100; ++seen.total, --left.total) {
      const std::size_t detected = random.below(left.total) < left.part ? 1 : 0;
      seen.part += detected;
      left.part -= detected;
    }
    const Interval found = interval_for(seen, {100, 400});
    held += found.low <= 75 && 75 <= found.high ? 1 : 0;
  }
  EXPECT_THAT(held, AllOf(testing::Ge(930), testing::Le(975)));
}

class PartialResults : public testing::Test {
protected:
  PartialResults() {
    result.files["a.c"].text = "int a;\n";
    result.mutants = {mutant_named("a", Status::killed), mutant_named("b", Status::survived)};
    for (MutantResult& one : result.mutants) {
      one.mutant.edits = {{"a.c", 4, "a", "b"}};
    }
    result.chosen_from = 2000;
  }

  void expect_every_text_to_say(const std::string& title, const std::string& detail) const {
    for (const char* name : {"terminal", "markdown", "agent", "compiler", "github", "html"}) {
      const std::string text =
          std::ranges::find(all_formats(), name, &Format::name)->render({.result = result});
      EXPECT_THAT(text, AllOf(HasSubstr(title), HasSubstr(detail), Not(HasSubstr("chosen from"))))
          << name;
    }
  }

  RunResult result;
};

TEST_F(PartialResults, ASampleIsLabelledAsAnEstimate) {
  result.sample = {7, 2};
  EXPECT_EQ(describe_part(result), "An estimate from 2 of 2,000 mutants (seed 7); its 95% "
                                   "confidence interval is 9.4% to 90.6%.");
  expect_every_text_to_say("Estimated score", "An estimate from 2 of 2,000 mutants");
  EXPECT_EQ(json_of_run({.result = result})["estimate"].dump(),
            R"({"sample":2,"seed":7,"confidence":95,"low":9.4,"high":90.6})");
}

TEST_F(PartialResults, AShardIsNotTakenForTheWhole) {
  result.shard = {2, 3};
  expect_every_text_to_say("s score", "This is shard 2 of 3");
  EXPECT_EQ(json_of_run({.result = result})["shard"].dump(), R"({"number":2,"count":3})");
}

} // namespace
} // namespace assay
