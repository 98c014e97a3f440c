// standards: c++14
#include <gtest/gtest.h>

int cached();

// So much work that the cases are run apart, not as one small group.
TEST(Cache, FirstOnlyFillsIt) {
  for (int i = 0; i < 200000; ++i) cached();
}

TEST(Cache, SecondChecksIt) { EXPECT_EQ(cached(), 8); }
