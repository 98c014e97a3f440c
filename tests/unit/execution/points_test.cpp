#include "execution/point_table.h"
#include "execution/state_file.h"
#include "tests/scratch.h"

#include <fstream>

namespace assay {
namespace {

using Points = std::vector<std::uint32_t>;

Points points_in(const PointTable& table, const std::string& file) {
  Points points;
  std::ranges::transform(table.hooks().at(file), std::back_inserter(points), &PlacedHook::point);
  return points;
}

TEST(PointTable, NumbersMutantsAndThenHooksWithTwoPointsForABranch) {
  const Scratch scratch;
  Plan plan{.mutants = {{{.file = "a", .ignored_because = "x"}},
                        {{.file = "a"}},
                        {{.operator_name = catalog_operator, .file = "a"}}}};
  plan.hooks["a"] = {{HookRole::branch},
                     {.role = HookRole::mutant, .mutant = 1},
                     {HookRole::step},
                     {HookRole::line, HookForm::entry},
                     {HookRole::label}};
  PointTable table(plan, scratch.root() / "points");
  EXPECT_EQ(points_in(table, "a"), (Points{2, 1, 4, 4, 5}));
  EXPECT_EQ(table.point_of_mutant(0), 0U);
  EXPECT_GT(table.point_of_mutant(2), 64U); // Apart from the others of its file.
  EXPECT_EQ(table.entries(), Points{4});
  table.remove({&plan.hooks["a"][3]});
  EXPECT_THAT(table.entries(), IsEmpty());
}

TEST(PointTable, KeepsTheNumbersOfOtherFilesWhenOneGrows) {
  const Scratch scratch;
  const auto first_points = [&](std::size_t hooks_in_a) {
    const Plan plan{.hooks = {{"a", std::vector<Hook>(hooks_in_a)}, {"b", {Hook()}}}};
    const PointTable table(plan, scratch.root() / "points");
    return Points{points_in(table, "a")[0], points_in(table, "b")[0], table.size()};
  };
  EXPECT_EQ(first_points(8), (Points{1, 75, 140}));
  EXPECT_EQ(first_points(74), (Points{1, 75, 140}));
  EXPECT_EQ(first_points(75), (Points{140, 75, 297}));
}

TEST(PointTable, FindsTheStatementsThatAnEditTouches) {
  const Scratch scratch;
  const Plan plan{.functions = {{"a", {{{5, 50}}}}},
                  .hooks = {{"a",
                             {{.span = {2, 2}},
                              {.span = {10, 10}},
                              {.role = HookRole::label, .span = {15, 15}},
                              {.span = {20, 20}},
                              {.span = {30, 30}}}}}};
  const PointTable table(plan, scratch.root() / "points");
  const auto lines = [&](std::uint32_t offset, std::size_t length, const char* file = "a") {
    return table.lines_of({file, offset, std::string(length, 'x')}, plan);
  };
  EXPECT_EQ(lines(10, 10), Points{2});
  EXPECT_EQ(lines(19, 2), (Points{2, 4}));
  EXPECT_EQ(lines(40, 1), Points{5});
  EXPECT_THAT(lines(6, 1), IsEmpty());
  EXPECT_THAT(lines(60, 1), IsEmpty());
  EXPECT_THAT(lines(10, 1, "b"), IsEmpty());
}

class State : public testing::Test {
protected:
  std::string bytes() const {
    return read_file(scratch.root() / "state").substr(ASSAY_HEADER_SIZE);
  }
  /// As the program under test would.
  void mark(std::uint32_t point, char value) const {
    std::fstream(scratch.root() / "state").seekp(ASSAY_HEADER_SIZE + point).put(value);
  }
  Points window() const { return {state.header().window[0], state.header().window[1]}; }

  Scratch scratch;
  StateFile state{scratch.root() / "state", 4, {1, 3}};
};

TEST_F(State, ShowsWhatAProbeReachedAndInfected) {
  state.arm({Arming::Mode::probe});
  mark(1, ASSAY_POINT_REACHED);
  mark(2, ASSAY_POINT_OFF);
  EXPECT_EQ(state.observe().reached, Points{1});
  EXPECT_EQ(state.observe().infected, Points{2});
}

TEST_F(State, SwitchesOneMutantOnAndWatchesTheEntries) {
  state.arm({Arming::Mode::mutant, 2, 9, 0.5});
  EXPECT_EQ(bytes(), (std::string{ASSAY_POINT_OFF, ASSAY_POINT_UNREACHED, ASSAY_POINT_ON,
                                  ASSAY_POINT_UNREACHED}));
  EXPECT_EQ(state.header().step_budget, 9U);
  EXPECT_EQ(state.header().cpu_nanoseconds, 500'000'000U);
  mark(3, ASSAY_POINT_OFF);
  EXPECT_EQ(state.passed(), Points{3});
  state.arm({Arming::Mode::abort, 2});
  EXPECT_EQ(bytes()[2], ASSAY_POINT_ABORT);
  state.arm({});
  EXPECT_EQ(bytes(), std::string(4, ASSAY_POINT_OFF));
}

TEST_F(State, LetsOnlyFunctionsWithoutTheMutantRunTheirPlainBodies) {
  EXPECT_EQ(window(), (Points{0, UINT32_MAX}));
  state.arm({.mode = Arming::Mode::mutant, .point = 2, .plain_elsewhere = true});
  EXPECT_EQ(window(), (Points{2, 3}));
  state.arm({.plain_elsewhere = true});
  EXPECT_EQ(window(), (Points{0, 0}));
  state.arm({.mode = Arming::Mode::probe, .plain_elsewhere = true});
  EXPECT_EQ(window(), (Points{0, UINT32_MAX}));
}

} // namespace
} // namespace assay
