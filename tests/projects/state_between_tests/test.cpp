// standards: c++14
#include <gtest/gtest.h>

void finish();
bool& is_busy();

TEST(State, FirstReachesTheMutant) {
  for (int i = 0; i < 200000; ++i) is_busy() = true;
  finish();
}

TEST(State, SecondNoticesWithoutReachingIt) { EXPECT_FALSE(is_busy()); }
