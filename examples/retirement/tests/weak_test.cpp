// Weak on purpose, in the ways that generated tests often are: they call everything, and then
// check a sign, a bound, or the code against itself. They pass, and they cover every line.
#include "retirement.h"

#include <gtest/gtest.h>

using namespace retirement;

namespace {

const Saver typical{30, 60'000, 10, 5'000};

TEST(Weak, LimitIsPositiveForYoungSavers) {
  EXPECT_GT(yearly_limit(30), 0);
}

TEST(Weak, LimitIsPositiveForOlderSavers) {
  EXPECT_GT(yearly_limit(55), 0);
}

TEST(Weak, ContributionIsConsistent) {
  EXPECT_EQ(contribution(typical), contribution(typical));
}

TEST(Weak, ContributionRespectsTheLimit) {
  EXPECT_LE(contribution(typical), yearly_limit(typical.age));
}

TEST(Weak, InvalidShareIsHandled) {
  try {
    contribution({30, 60'000, 250, 0});
  } catch (const std::exception& error) {
    EXPECT_NE(error.what(), nullptr);
  }
}

TEST(Weak, MatchIsNotNegative) {
  EXPECT_GE(employer_match(typical), 0);
}

TEST(Weak, BalanceDoesNotShrink) {
  EXPECT_GE(balance_at(typical, 65, 5), typical.balance);
}

TEST(Weak, EarlyWithdrawalReturnsSomething) {
  EXPECT_GT(after_penalty(1'000, 40, false), 0);
}

TEST(Weak, LateWithdrawalIsNoMoreThanAsked) {
  EXPECT_LE(after_penalty(1'000, 70, false), 1'000);
}

} // namespace
