#include "support/glob.h"
#include "support/hash.h"
#include "support/line_index.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/text.h"
#include "tests/scratch.h"

#include <atomic>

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

TEST(Hash, IsXxh3AndKeepsPartsApart) {
  EXPECT_EQ(hash_of(""), "99aa06d3014798d86001c324468d497f"); // The published value.
  EXPECT_NE(hash_of_parts({"ab", "c"}), hash_of_parts({"a", "bc"}));
}

TEST(Text, DecodesWhatEditorsSave) {
  using namespace std::string_literals;
  EXPECT_EQ(decode_text("\xEF\xBB\xBF"
                        "a"),
            "a");
  EXPECT_EQ(decode_text("\xFF\xFE"
                        "a\0\xE9\0"s),
            "a\xC3\xA9");
  EXPECT_EQ(decode_text("\0a\0b"s), "ab");
}

TEST(Text, UsersTextStaysText) {
  EXPECT_EQ(printable("a\x1b[2Jb"), "a\\x1b[2Jb");
  const std::string word = "it's $(a) `b` \"c\"";
  EXPECT_EQ(Scratch().shell("printf %s " + shell_quote(word)).out, word);
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  EXPECT_EQ(suggestion("sorces", {"exclude", "sources"}), " Did you mean 'sources'?");
  EXPECT_EQ(suggestion("banana", {"exclude", "sources"}), "");
  EXPECT_EQ(count_of(1204, "test"), "1,204 tests");
}

TEST(LineIndex, CountsFromOne) {
  const LineIndex index("ab\r\ncd");
  EXPECT_EQ(index.line_of(3), 1U);
  EXPECT_EQ(index.line_of(4), 2U);
  EXPECT_EQ(index.column_of(5), 2U);
  EXPECT_EQ(index.start_of(9), 6U);
}

TEST(Progress, EstimatesTheTimeLeft) {
  EXPECT_EQ(progress_bar(25, 100, 10), "[#####---------------] 25/100, 30 s left");
}

TEST(Parallel, DoesEachItemOnceAndPassesErrorsOn) {
  std::atomic<std::size_t> sum = 0;
  parallel_for(100, 4, [&](std::size_t item, std::size_t) { sum += item; });
  EXPECT_EQ(sum, 4950U);
  EXPECT_THROW(parallel_for(9, 2, [](std::size_t, std::size_t) { throw std::range_error("no"); }),
               std::range_error);
}

} // namespace
} // namespace assay
