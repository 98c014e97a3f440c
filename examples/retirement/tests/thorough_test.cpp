// Exact values, worked out from the rules, on both sides of each boundary.
#include "retirement.h"

#include <gtest/gtest.h>

using namespace retirement;

namespace {

TEST(Thorough, ANewSaverHasNothing) {
  const Saver saver;
  EXPECT_EQ(saver.age, 0);
  EXPECT_EQ(saver.salary, 0);
  EXPECT_EQ(saver.percent_saved, 0);
  EXPECT_EQ(saver.balance, 0);
}

TEST(Thorough, LimitRisesAtFifty) {
  EXPECT_EQ(yearly_limit(49), 22'500);
  EXPECT_EQ(yearly_limit(50), 30'000);
}

TEST(Thorough, ContributionIsAShareOfTheSalary) {
  EXPECT_EQ(contribution({30, 60'000, 10, 0}), 6'000);
}

TEST(Thorough, ContributionStopsAtTheLimit) {
  EXPECT_EQ(contribution({30, 200'000, 50, 0}), 22'500);
}

TEST(Thorough, NothingAndEverythingAreValidShares) {
  EXPECT_EQ(contribution({30, 20'000, 0, 0}), 0);
  EXPECT_EQ(contribution({30, 20'000, 100, 0}), 20'000);
}

TEST(Thorough, SharesOutOfRangeAreRejected) {
  EXPECT_THROW(contribution({30, 20'000, -1, 0}), std::invalid_argument);
  EXPECT_THROW(contribution({30, 20'000, 101, 0}), std::invalid_argument);
}

TEST(Thorough, RejectionStatesTheRange) {
  try {
    contribution({30, 20'000, 101, 0});
    FAIL() << "nothing was thrown";
  } catch (const std::invalid_argument& error) {
    EXPECT_STREQ(error.what(), "the share must be from 0 to 100");
  }
}

TEST(Thorough, MatchIsHalfOfTheFirstSixPercent) {
  EXPECT_EQ(employer_match({30, 60'000, 4, 0}), 1'200);
  EXPECT_EQ(employer_match({30, 60'000, 10, 0}), 1'800);
}

TEST(Thorough, InterestComesBeforeThePayments) {
  // Year one: 10,000 + 1,000 + 7,800. Year two: 18,800 + 1,880 + 7,800.
  EXPECT_EQ(balance_at({30, 60'000, 10, 10'000}, 32, 10), 28'480);
}

TEST(Thorough, BalanceStaysAtTheSameAge) {
  EXPECT_EQ(balance_at({30, 60'000, 10, 10'000}, 30, 10), 10'000);
}

TEST(Thorough, PenaltyEndsAtSixty) {
  EXPECT_EQ(after_penalty(1'000, 59, false), 900);
  EXPECT_EQ(after_penalty(1'000, 60, false), 1'000);
}

TEST(Thorough, HardshipWaivesThePenalty) {
  EXPECT_EQ(after_penalty(1'000, 40, true), 1'000);
}

} // namespace
