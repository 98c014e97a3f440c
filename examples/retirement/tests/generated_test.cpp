// Written to look good, in the way that generated tests often are: each asserts an exact value, and
// together they cover every line. But the inputs are the easy ones, for which most faults make no
// difference.
#include "retirement.h"

#include <gtest/gtest.h>

using namespace retirement;

namespace {

TEST(Generated, YoungSaverHasTheStandardLimit) {
  EXPECT_EQ(yearly_limit(30), 22'500);
}

TEST(Generated, OlderSaverWithoutSalaryContributesNothing) {
  EXPECT_EQ(contribution({55, 0, 10, 0}), 0);
}

TEST(Generated, InvalidShareThrows) {
  EXPECT_ANY_THROW(contribution({30, 60'000, 250, 0}));
}

TEST(Generated, NoSalaryMeansNoMatch) {
  EXPECT_EQ(employer_match({30, 0, 10, 0}), 0);
}

TEST(Generated, EmptyAccountStaysEmpty) {
  EXPECT_EQ(balance_at({30, 0, 10, 0}, 65, 5), 0);
}

TEST(Generated, WithdrawingNothingEarlyLeavesNothing) {
  EXPECT_EQ(after_penalty(0, 40, false), 0);
}

TEST(Generated, LateWithdrawalIsFree) {
  EXPECT_EQ(after_penalty(1'000, 70, true), 1'000);
}

} // namespace
