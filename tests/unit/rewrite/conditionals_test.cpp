#include "rewrite/conditionals.h"
#include "tests/scratch.h"

namespace assay {
namespace {

constexpr std::string_view three_ways = "#if A > 1\nint a;\n#elif B > 1\nint b;\n#else\n#endif\n";

TEST(Conditionals, LeaveOutWhatNoCompilerCanReadOtherwise) {
  EXPECT_THAT(doubtful_chains("#ifndef H\n#define H\nint a;\n#endif\n"), IsEmpty());
  EXPECT_THAT(doubtful_chains("#if 0\nint a;\n#endif\n"), IsEmpty());
  EXPECT_THAT(doubtful_chains("/*\n#if A\nint a;\n#endif\n*/\n"), IsEmpty());
  EXPECT_THAT(doubtful_chains("f(\n#if A\n1\n#endif\n);\n"), IsEmpty());
}

TEST(Conditionals, TheTakenBranchIsTheOneWithOutputOrElseOneWithoutCode) {
  const Chain chain = doubtful_chains(three_ways).at(0);
  EXPECT_EQ(taken_branch(chain, {2}), 0U);
  EXPECT_EQ(taken_branch(chain, {4}), 1U);
  EXPECT_EQ(taken_branch(chain, {9}), 2U);
}

TEST(Conditionals, ForcingABranchMovesNothing) {
  std::string text(three_ways);
  force_branch(doubtful_chains(text).at(0), 1, text);
  EXPECT_EQ(text, "#if 0    \nint a;\n#elif 1    \nint b;\n#else\n#endif\n");
}

TEST(Conditionals, NothingIsKnownOfAFileThatIsEnteredTwice) {
  const Scratch scratch;
  scratch.write("a.c", "");
  scratch.write("b.h", "");
  const auto lines = active_lines("# 1 \"a.c\"\nx\n\ny\n# 1 \"b.h\" 1\nz\n# 9 \"a.c\" 2\nw\n"
                                  "# 1 \"./b.h\" 1\nz\n",
                                  scratch.root());
  ASSERT_EQ(lines.size(), 1U);
  EXPECT_THAT(lines.at(scratch.root() / "a.c"), ElementsAre(1, 3, 9));
}

} // namespace
} // namespace assay
