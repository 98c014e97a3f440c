#include "support/glob.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/line_index.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/stopwatch.h"
#include "support/version.h"
#include "tests/scratch.h"

#include <sched.h>

#include <atomic>
#include <cerrno>
#include <future>

namespace assay {
namespace {

TEST(Glob, StarStaysInOneFolderAndDoubleStarCrossesThem) {
  EXPECT_TRUE(path_matches("src/*.c", "src/a.c"));
  EXPECT_FALSE(path_matches("src/*.c", "src/deep/a.c"));
  EXPECT_TRUE(path_matches("src/**/*.c", "src/a.c"));
  EXPECT_TRUE(path_matches("src/**.c", "src/deep/a.c"));
  EXPECT_FALSE(path_matches("src/**", "source/a.c"));
}

TEST(Glob, AFolderStandsForWhatItHolds) {
  for (const char* pattern : {"src", "src/", "./src", "."}) {
    EXPECT_TRUE(path_matches(pattern, "src/deep/a.c")) << pattern;
  }
  EXPECT_EQ(literal_prefix("./src/lib/**/*.c"), "src/lib");
}

TEST(Glob, BracketsInTestNamesArePlain) {
  EXPECT_TRUE(name_matches("Gpu.*", "Gpu.Case/0"));
  EXPECT_TRUE(name_matches("v[0] is *", "v[0] is empty"));
  EXPECT_FALSE(name_matches("v[0]", "v0"));
}

TEST(Glob, PathsMatchPartByPart) {
  EXPECT_FALSE(path_matches("src/a.c", "src"));
  EXPECT_FALSE(path_matches("src/**/b.c", "src/deep/a.c"));
  EXPECT_FALSE(path_matches("**.c", "src/a.h"));
  EXPECT_FALSE(path_matches("*xc", "src/xc"));
  EXPECT_TRUE(path_matches("**c", "lib/deep/a.c"));
  EXPECT_TRUE(path_matches("**/deep/?.[ch]", "src/very/deep/a.h"));
  EXPECT_TRUE(path_matches("src//a.c", "./src/a.c"));
  EXPECT_TRUE(path_matches("v[1]/a.c", "v[1]/a.c"));
  EXPECT_TRUE(path_matches("*", ".hidden"));
}

TEST(Glob, TheLiteralPrefixEndsAtAnyWildcard) {
  for (const char* pattern : {"src/*.c", "src/a?.c", "src/[ab]/c.c", "src/**.c", "src/"}) {
    EXPECT_EQ(literal_prefix(pattern), "src") << pattern;
  }
  EXPECT_EQ(literal_prefix("src/a.c"), "src/a.c");
  EXPECT_EQ(literal_prefix("*.c"), "");
}

TEST(Glob, OneOfSeveralNamesIsEnough) {
  EXPECT_TRUE(any_name_matches({"x", "a?c"}, "a/c"));
  EXPECT_TRUE(any_name_matches({"a\\b"}, "a\\b"));
  EXPECT_FALSE(any_name_matches({"x", "a?"}, "abc"));
  EXPECT_FALSE(any_name_matches({}, "abc"));
}

TEST(Hash, IsXxh3AndKeepsPartsApart) {
  EXPECT_EQ(hash_of(""), "99aa06d3014798d86001c324468d497f"); // The published value.
  EXPECT_NE(hash_of_parts({"ab", "c"}), hash_of_parts({"a", "bc"}));
  EXPECT_EQ(hash_of_parts({"ab", "", "c"}), hash_of("2:ab0:1:c")); // Stored ids depend on this.
}

TEST(Hash, IsShortAsXxh3OfSixtyFourBits) {
  EXPECT_EQ(short_hash_of(""), 0x2D06'8005'38D3'94C2U);
  EXPECT_NE(short_hash_of("a"), short_hash_of("b"));
}

TEST(CpuTime, CountsTheChildrenThatHaveEnded) {
  const Scratch scratch;
  const double before = cpu_seconds_so_far();
  // The kernel ends it when it has used that much, however loaded the machine is.
  scratch.shell("ulimit -t 1; while :; do :; done");
  EXPECT_NEAR(cpu_seconds_so_far() - before, 1, 0.4);
}

TEST(LineIndex, CountsFromOne) {
  const LineIndex index("ab\r\ncd");
  EXPECT_EQ(index.line_of(3), 1U);
  EXPECT_EQ(index.line_of(4), 2U);
  EXPECT_EQ(index.column_of(5), 2U);
  EXPECT_EQ(index.start_of(9), 6U);
}

TEST(LineIndex, KnowsEmptyLinesAndTheEnds) {
  const LineIndex index("\n\nab\nc");
  EXPECT_THAT((std::array{index.start_of(1), index.start_of(2), index.start_of(3),
                          index.start_of(4), index.start_of(5), index.start_of(0)}),
              ElementsAre(0, 1, 2, 5, 6, 6));
  EXPECT_EQ(index.line_of(0), 1U);
  EXPECT_EQ(index.column_of(2), 1U);
}

TEST(Json, TextIsIndentedOrderedAndValid) {
  EXPECT_EQ(to_text({{"b", "\u00e9\xFF"}, {"a", 1}}),
            "{\n  \"b\": \"\u00e9\uFFFD\",\n  \"a\": 1\n}\n");
}

TEST(Json, PackingKeepsBytesAndRejectsAnythingElse) {
  const Json value{{"name", "Caf\xE9"}};
  EXPECT_EQ(unpack(pack(value)), value);
  EXPECT_TRUE(unpack(pack(value) + "x").is_discarded());
  EXPECT_TRUE(unpack("").is_discarded());
}

TEST(Json, NothingIsNull) {
  EXPECT_EQ(Json(std::optional(3)), 3);
  EXPECT_TRUE(Json(std::optional<int>()).is_null());
  EXPECT_EQ(Json(3).get<std::optional<int>>(), 3);
  EXPECT_EQ(Json().get<std::optional<int>>(), std::nullopt);
}

TEST(Error, CarriesItsExitCode) {
  for (const auto& [error, code] :
       {std::pair(bad_input("a {}", 1), 2), {refusal("a {}", 1), 3}, {failure("a {}", 1), 4}}) {
    EXPECT_EQ(static_cast<int>(error.code()), code);
    EXPECT_STREQ(error.what(), "a 1");
  }
}

TEST(Error, GivesAdviceOnlyForAFullDisk) {
  errno = EACCES;
  EXPECT_STREQ(system_failure("write a").what(), "cannot write a: Permission denied");
  for (const int cause : {ENOSPC, EDQUOT}) {
    errno = cause;
    EXPECT_THAT(system_failure("write a").what(),
                testing::EndsWith("\nFree some disk space; the next run resumes."));
  }
}

TEST(Version, HasThreeNumbers) {
  EXPECT_THAT(assay_version(), testing::MatchesRegex(R"([0-9]+\.[0-9]+\.[0-9]+)"));
}

TEST(Duration, IsShownInItsLargestUnits) {
  const std::map<double, std::string> texts{
      {0.44, "0.4 s"},      {9.5, "9.5 s"},      {10, "10 s"},          {59.9, "59 s"},
      {60, "1 min 00 s"},   {185, "3 min 05 s"}, {3599, "59 min 59 s"}, {3600, "1 h 00 min"},
      {7199, "1 h 59 min"}, {7800, "2 h 10 min"}};
  for (const auto& [seconds, text] : texts) {
    EXPECT_EQ(format_duration(seconds), text);
  }
}

TEST(Progress, EstimatesTheTimeLeft) {
  EXPECT_EQ(progress_bar(25, 100, 10), "[#####---------------] 25/100, 30 s left");
  EXPECT_EQ(progress_bar(1, 2, 3), "[##########----------] 1/2, 3.0 s left");
}

TEST(Progress, HasNoEstimateAtEitherEndOrWithoutATotal) {
  EXPECT_EQ(progress_bar(0, 1000, 10), "[--------------------] 0/1,000, 10 s so far");
  EXPECT_EQ(progress_bar(1, 1, 10), "[####################] 1/1");
  EXPECT_EQ(progress_bar(7, 5, 10), "[####################] 5/5");
  EXPECT_EQ(progress_bar(7, 0, 10), "10 s");
}

TEST(Parallel, DoesEachItemOnceAndPassesErrorsOn) {
  std::atomic<std::size_t> sum = 0;
  parallel_for(100, 4, [&](std::size_t item, std::size_t) { sum += item; });
  EXPECT_EQ(sum, 4950U);
  EXPECT_THROW(parallel_for(9, 2, [](std::size_t, std::size_t) { throw std::range_error("no"); }),
               std::range_error);
}

TEST(Parallel, StartsNoItemAfterAnError) {
  std::vector<std::pair<std::size_t, std::size_t>> calls;
  const auto work = [&](std::size_t item, std::size_t thread) {
    calls.emplace_back(item, thread);
    if (item == 1) {
      throw std::range_error("no");
    }
  };
  EXPECT_THROW(parallel_for(9, 1, work), std::range_error);
  EXPECT_THAT(calls, ElementsAre(testing::Pair(0, 0), testing::Pair(1, 0)));
}

TEST(Parallel, CountsOnlyTheProcessorsThatItMayUse) {
  const auto on_one_processor = [] {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    EXPECT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    return available_processors();
  };
  EXPECT_EQ(std::async(std::launch::async, on_one_processor).get(), 1U);
}

} // namespace
} // namespace assay
