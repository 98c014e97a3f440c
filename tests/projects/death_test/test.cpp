// standards: c++14
#include <gtest/gtest.h>

void require(bool);

TEST(RequireDeathTest, Forked) { EXPECT_DEATH(require(false), ""); }

TEST(RequireDeathTest, StartedAgain) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(require(false), "");
}
