#include <gtest/gtest.h>
#include <unistd.h>
extern "C" { int lanes(int); int exit_code(int); }
struct Lane : testing::TestWithParam<int> {};
TEST_P(Lane, Exists) { EXPECT_LT(GetParam(), 3); }
INSTANTIATE_TEST_SUITE_P(All, Lane, testing::Range(0, lanes(5)));
TEST(QuitDeathTest, Code) {
  testing::FLAGS_gtest_death_test_style = "threadsafe";
  EXPECT_EXIT(_exit(exit_code(1)), testing::ExitedWithCode(3), "");
}
