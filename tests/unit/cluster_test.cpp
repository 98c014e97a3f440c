#include "cluster/balance.h"
#include "cluster/job_files.h"
#include "cluster/sharding.h"
#include "tests/scratch.h"

#include <numeric>

namespace assay {
namespace {

TEST(Balance, GivesTheDearestItemToThePartThatHasLeast) {
  EXPECT_THAT(balance({1, 9, 4, 4}, 2), ElementsAre(1, 0, 1, 1));
  EXPECT_THAT(balance({1, 1}, 5), ElementsAre(0, 1));
  EXPECT_THAT(balance({}, 3), IsEmpty());
}

/// Ten mutants in each function. Those of the first function need a build each.
Plan plan_with_functions(std::size_t mutants) {
  Plan plan;
  for (std::size_t index = 0; index < mutants; ++index) {
    plan.mutants.push_back({.mutant = {.file = "a.c", .function = fmt::format("f{}", index / 10)},
                            .built_alone_because = index < 10 ? "it is a template argument" : ""});
  }
  return plan;
}

std::vector<std::size_t> up_to(std::size_t count) {
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

TEST(Sharding, GivesEachMutantToOneShard) {
  const Plan plan = plan_with_functions(95);
  for (const std::size_t count : {1, 2, 7, 95, 200}) {
    std::vector<std::size_t> taken;
    for (std::size_t number = 1; number <= count; ++number) {
      std::ranges::copy(share_of(plan, up_to(95), {number, count}), std::back_inserter(taken));
    }
    std::ranges::sort(taken);
    EXPECT_EQ(taken, up_to(95)) << count;
  }
}

TEST(Sharding, SpreadsTheMutantsThatNeedABuild) {
  for (std::size_t number = 1; number <= 5; ++number) {
    const auto share = share_of(plan_with_functions(110), up_to(110), {number, 5});
    EXPECT_EQ(std::ranges::count_if(share, [](std::size_t index) { return index < 10; }), 2);
    EXPECT_EQ(share.size(), 22U);
  }
}

TEST(ShardFiles, GiveEachAnswerOnceAndOnlyWhenItIsWhole) {
  const Scratch scratch;
  ShardFiles files(scratch.root(), 3);
  std::vector<std::size_t> seen;
  const auto take = [&] {
    files.take_new([&](std::size_t mutant, const Json&) { seen.push_back(mutant); });
  };
  files.write_work({});
  files.append(7, "killed");
  take();
  files.append(8, "survived");
  const std::string whole = read_file(scratch.root() / "3.answers");
  scratch.write("3.answers", whole.substr(0, whole.size() - 1));
  take();
  EXPECT_THAT(seen, ElementsAre(7));
  scratch.write("3.answers", whole);
  take();
  take();
  EXPECT_THAT(seen, ElementsAre(7, 8));
}

} // namespace
} // namespace assay
