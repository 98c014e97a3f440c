// The usual cases. They check values, which the campaigns do not, and try few malformed texts.
#include "duration.h"

#include <gtest/gtest.h>

TEST(Duration, AddsUpItsParts) {
  EXPECT_EQ(parse_duration("1h25m15s"), 5115);
}

TEST(Duration, MayLeaveOutAUnit) {
  EXPECT_EQ(parse_duration("2h"), 7200);
  EXPECT_EQ(parse_duration("45s"), 45);
}

TEST(Duration, IsNeitherAWordNorNegative) {
  EXPECT_EQ(parse_duration("tomorrow"), std::nullopt);
  EXPECT_EQ(parse_duration("-5s"), std::nullopt);
}
