#include "shop.h"

#include <gtest/gtest.h>

TEST(Shop, HalvesZero) {
  EXPECT_EQ(shop::half(0), 0);
}
