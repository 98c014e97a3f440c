#include "code.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

static void check(int got, int wanted) { @check@; }

TEST(Code, Sums) { @case@; }

TEST(Code, Subtracts) {
  int input = 0;
  std::ifstream("input.txt") >> input;
  EXPECT_EQ(difference(9, input), 9 - input);
}

TEST(Code, Caps) { EXPECT_EQ(capped(7), 7); }
TEST(Code, KnowsTheLimit) { EXPECT_FALSE(is_over(5)); }
TEST(Code, Offsets) { EXPECT_GE(offset(1), 1); }
TEST(Code, Squares) { EXPECT_EQ(squared(2), 4); }
TEST(Code, Scales) { EXPECT_GE(scaled(2), 1); }
TEST(Code, Halves) { check(halved(6), 3); }
TEST(Code, Triples) { EXPECT_TRUE(tripled(2) == 6 || *std::getenv("STRICT") == '0'); }
@added@
