#include "tests/scratch.h"
#include "workflows/change/changed_tests.h"

namespace assay {
namespace {

TEST(DeclaredCases, AreKnownByTheirFrameworksNames) {
  const auto cases =
      declared_cases("TEST_P(Fee, Late) {\n  if (a) {}\n}\nint helper() { return 1; }\n"
                     "TEST_CASE(\"a (b)\", \"[tag]\") {}\nBOOST_AUTO_TEST_CASE(adds) {}\n");
  ASSERT_EQ(cases.size(), 3U);
  EXPECT_EQ(cases[0].last_line, 3U);
  EXPECT_TRUE(cases[0].is_called("Small/Fee.Late/2"));
  EXPECT_FALSE(cases[0].is_called("Fee.Later"));
  EXPECT_TRUE(cases[1].is_called("a (b)"));
  EXPECT_TRUE(cases[2].is_called("maths/adds"));
}

} // namespace
} // namespace assay
