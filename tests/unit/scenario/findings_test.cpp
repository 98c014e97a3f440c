#include "scenario/findings.h"

#include "scenario/checkpoint.h"
#include "support/random.h"
#include "tests/scratch.h"

namespace assay::scenario {
namespace {

Attempt failing(const std::vector<std::string>& checks) {
  Attempt attempt{Verdict::domain_fail};
  for (const std::string& name : checks) {
    attempt.checks.push_back({name, false, "why " + name});
  }
  return attempt;
}

Record sample() {
  return {{.columns = {{"MODE"}, {"OPS", ",", true, true}}, .planned = 5},
          {{{1, "one", {{"fast"}, {"a", "b", "c"}}}, {failing({"x", "y"})}},
           {{2, "two", {{"safe"}, {"a", "b"}}}, {{}, failing({"x"})}},
           {{3, "three", {{"fast"}, {"b", "a"}}}, {{}}},
           {{4, "four", {{"safe"}, {"b", "a", "c"}}, 0}, {{}}},
           {{5, "five", {{"safe"}, {}}}, {{Verdict::timeout, "slow"}}}}};
}

TEST(Findings, GroupByCheckWithTheSmallestCaseAndLeads) {
  const Record record = sample();
  const Findings findings(record);
  ASSERT_EQ(findings.groups.size(), 3U);
  const Group& first = findings.groups[0];
  EXPECT_EQ(first.runs.size(), 2U);
  EXPECT_EQ(first.smallest->one.id, "two");
  EXPECT_EQ(first.message, "why x");
  ASSERT_EQ(first.leads.size(), 1U);
  EXPECT_EQ(first.leads[0].text, "OPS has a before b");
  EXPECT_EQ(findings.groups[1].cause, "y");
  EXPECT_EQ(findings.groups[2].verdict, Verdict::timeout);
  EXPECT_THAT(findings.unstable, ElementsAre(&record.runs[1]));
}

TEST(Findings, TheFrontIsWhatNoPassingCaseBeats) {
  Random random(1, 0);
  Record record{{.goals = {{"cost"}, {"gain", true}}}};
  for (std::size_t number = 1; number <= 200; ++number) {
    const auto cost = static_cast<double>(random.below(20));
    const double gain = cost + static_cast<double>(random.below(6));
    record.runs.push_back({{number}, {{.metrics = {{"cost", cost}, {"gain", gain}}}}});
  }
  record.runs.push_back(
      {{}, {{.verdict = Verdict::broken, .metrics = {{"cost", 0}, {"gain", 99}}}}});
  record.runs.push_back({{}, {{.metrics = {{"gain", 99}}}}});
  const Findings findings(record);
  EXPECT_EQ(findings.points.size(), 200U);
  for (const Point& point : findings.points) {
    EXPECT_EQ(point.is_on_front, std::ranges::none_of(findings.points, [&](const Point& other) {
                return other.values != point.values && other.values[0] <= point.values[0] &&
                       other.values[1] >= point.values[1];
              }));
  }
}

TEST(Checkpoint, SurvivesBeingCutOffButNotBeingDamaged) {
  const Scratch scratch;
  const fs::path file = scratch.root() / "run.jsonl";
  Checkpoint(file, sample()).finish();
  const std::string whole = read_file(file);
  const auto read = [&](const std::string& text) {
    scratch.write("run.jsonl", text);
    return read_checkpoint(file).value_or(Record());
  };
  EXPECT_TRUE(read(whole).is_finished);
  Checkpoint(file, read(whole)).finish();
  EXPECT_EQ(read_file(file), whole);
  const std::string cut = whole.substr(0, whole.find("five"));
  EXPECT_EQ(read(cut).runs.size(), 4U);
  EXPECT_FALSE(read(cut).is_finished);
  EXPECT_THROW(read(cut + "\n"), Error);
  EXPECT_THROW(read("my notes\n"), Error);
  EXPECT_THROW(read("{\"assay_checkpoint\": 2}\n"), Error);
}

} // namespace
} // namespace assay::scenario
