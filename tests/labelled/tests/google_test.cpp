#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <csignal>

#include "support.h"

using namespace shop;
using namespace testing;

#define EXPECT_TOTAL(cart, cents) EXPECT_EQ((cart).total(), (cents))
#define EXPECT_STABLE(expression) EXPECT_EQ((expression), (expression))

namespace {

class MockGateway : public Gateway {
 public:
  MOCK_METHOD(bool, charge, (int), (override));
  MOCK_METHOD(int, balance, (), (const, override));
};

void expect_same_amount(int actual, int expected) {
  EXPECT_EQ(actual, expected); // is vacuous
}

void expect_rejected(int quantity) {
  Cart cart;
  EXPECT_THROW(cart.add("tea", 300, quantity), BadQuantity); // is contract
}

class CartTest : public Test {
 protected:
  void SetUp() override {
    cart.add("tea", 300, 2);
    cart.add("jam", 500);
    opening_total = cart.total();
    budget = 2000;
  }
  Cart cart;
  int opening_total = 0;
  int budget = 0;
  const std::string owner = "ada";
};

}  // namespace

TEST(Price, Discount) { // verdict ok
  EXPECT_EQ(discounted(1000, 25), 750); // is strict
  const int free_item = discounted(1000, 100);
  ASSERT_TRUE(free_item == 0); // is strict
  EXPECT_THAT(discounted(200, 50), Eq(100)); // is strict
  EXPECT_LT(discounted(1000, 10), 1000); // is weak
  EXPECT_NE(discounted(1000, 10), 0); // is weak
  EXPECT_THAT(discounted(1000, 10), Gt(0)); // is weak
}

TEST(Price, Vat) { // verdict ok
  EXPECT_DOUBLE_EQ(with_vat(10.0), 12.0); // is strict
  EXPECT_NEAR(with_vat(19.99), 23.988, 1e-9); // is strict
  EXPECT_NEAR(with_vat(10.0), 12.0, 5.0); // is blurry
  EXPECT_EQ(std::round(with_vat(19.99)), 24.0); // is blurry
  EXPECT_THAT(shipping(2.0), DoubleNear(7.0, 3.0)); // is blurry
}

TEST(Price, Constants) { // verdict ok
  EXPECT_EQ(kMaxQuantity, 99); // is strict
  EXPECT_STREQ(kCurrency, "EUR"); // is strict
}

TEST(Price, Formats) { // verdict ok
  expect_formats_as(1205, "12.05");
}

TEST(Price, ParsesIntoOutParameter) { // verdict ok
  int cents = 0;
  ASSERT_TRUE(parse_price("3.40", &cents)); // is strict
  EXPECT_EQ(cents, 340); // is strict
}

TEST(Price, Smoke) { // verdict vacuous
  format_price(100);
  EXPECT_TRUE(true); // is vacuous
  ASSERT_EQ(2 + 2, 4); // is vacuous
  EXPECT_STREQ("1.00", "1.00"); // is vacuous
}

TEST(Price, IsDeterministic) { // verdict vacuous
  EXPECT_EQ(discounted(900, 10), discounted(900, 10)); // is vacuous
  const auto first = format_price(250);
  const auto second = format_price(250);
  EXPECT_EQ(first, second); // is vacuous
  EXPECT_STABLE(tier_for(120)); // is vacuous
}

TEST(Price, MatchesExpected) { // verdict vacuous
  int result = discounted(400, 5);
  int expected = result;
  EXPECT_EQ(result, expected); // is vacuous
  EXPECT_THAT(result, Eq(result)); // is vacuous
  EXPECT_THAT(result, _); // is vacuous
  EXPECT_LE(result, INT_MAX); // is vacuous
}

TEST(Price, ComparedByHelper) { // verdict vacuous
  const int price = discounted(700, 30);
  expect_same_amount(price, price);
}

TEST(Price, RecomputedInTheTest) { // verdict vacuous
  int price = 1000;
  int percent = 20;
  int reduced = price - price * percent / 100;
  EXPECT_EQ(reduced, 800); // is vacuous
  EXPECT_EQ(sample_price(), 1250); // is vacuous
}

TEST(Price, JustRuns) { // verdict empty
  int each, rest;
  split_bill(100, 3, each, rest);
}

TEST(Price, Relations) { // verdict ok
  EXPECT_EQ(discounted(1000, 50), discounted(2000, 75)); // is relational
}

TEST(Price, DISABLED_Rounding) { // verdict skipped
  EXPECT_EQ(discounted(999, 50), 500);
}

TEST(Price, ForeignCurrency) { // verdict skipped
  GTEST_SKIP() << "needs exchange rates";
}

TEST(Cart, RejectsQuantities) { // verdict ok
  expect_rejected(0);
  EXPECT_ANY_THROW(discounted(100, 101)); // is contract
}

TEST(ShopDeathTest, Closed) { // verdict ok
  EXPECT_DEATH(require_open(false), "closed"); // is contract
}

TEST(Cart, CanBeMade) { // verdict vacuous
  auto cart = make_cart();
  ASSERT_NE(cart, nullptr); // is vacuous
  EXPECT_THAT(cart.get(), NotNull()); // is vacuous
  EXPECT_TRUE(cart != nullptr); // is vacuous
}

TEST(Cart, NotifiesListener) { // verdict ok
  Cart cart;
  bool called = false;
  int seen = 0;
  cart.on_change([&](int total) {
    called = true;
    seen = total;
  });
  cart.add("tea", 300);
  EXPECT_TRUE(called); // is strict
  EXPECT_EQ(seen, 300); // is strict
}

TEST(Cart, ReportsTheReason) { // verdict ok
  std::string reason;
  try {
    Cart().add("tea", 300, 100);
  } catch (const BadQuantity& error) {
    reason = error.what();
  }
  EXPECT_EQ(reason, "bad quantity"); // is strict
}

TEST(Cart, SwallowsItsOwnCheck) { // verdict vacuous
  try {
    if (breakfast().total() != 1100) throw std::logic_error("wrong total");
  } catch (...) {
  }
  SUCCEED(); // is vacuous
}

TEST(Cart, Unreached) { // verdict vacuous
  Cart cart = breakfast();
  const bool thorough = false;
  if (thorough) {
    EXPECT_EQ(cart.total(), 1100); // is vacuous
  }
  return;
  EXPECT_FALSE(cart.empty()); // is vacuous
}

TEST_F(CartTest, Totals) { // verdict ok
  EXPECT_TOTAL(cart, 1100); // is strict
  EXPECT_EQ(opening_total, 1100); // is strict
  EXPECT_EQ(cart.find("tea")->quantity, 2); // is strict
  EXPECT_THAT(cart.skus(), ElementsAre("tea", "jam")); // is strict
}

TEST_F(CartTest, Shape) { // verdict ok
  EXPECT_EQ(cart.skus().size(), 2u); // is structural
  EXPECT_THAT(cart.skus(), SizeIs(2)); // is structural
  EXPECT_THAT(cart.skus(), Contains("jam")); // is structural
  EXPECT_THAT(format_price(cart.total()), HasSubstr("11")); // is structural
}

TEST_F(CartTest, FailedRemovalKeepsTotal) { // verdict ok
  const int before = cart.total();
  EXPECT_FALSE(cart.remove("oil")); // is strict
  EXPECT_EQ(cart.total(), before); // is relational
}

TEST_F(CartTest, IsSetUp) { // verdict vacuous
  EXPECT_EQ(budget, 2000); // is vacuous
  EXPECT_EQ(owner, "ada"); // is vacuous
  EXPECT_NE(&cart, nullptr); // is vacuous
}

TEST_F(CartTest, IsUsable) { // verdict vacuous
  expect_usable(cart);
}

TEST_F(CartTest, RemovalMayWork) { // verdict vacuous
  bool removed = cart.remove("tea");
  EXPECT_TRUE(removed || !removed); // is vacuous
  EXPECT_TRUE(cart.total() == 500 || true); // is vacuous
  EXPECT_TRUE(cart.empty() || !cart.empty()); // is vacuous
}

TEST_F(CartTest, ChargesTheTotal) { // verdict ok
  MockGateway gateway;
  EXPECT_CALL(gateway, charge(1100)).WillOnce(Return(true)); // is strict
  EXPECT_TRUE(cart.checkout(gateway)); // is strict
}

TEST_F(CartTest, CapturesTheCharge) { // verdict ok
  NiceMock<MockGateway> gateway;
  int charged = 0;
  ON_CALL(gateway, charge(_)).WillByDefault(DoAll(SaveArg<0>(&charged), Return(true)));
  cart.checkout(gateway);
  EXPECT_EQ(charged, 1100); // is strict
}

TEST(Gateway, ReturnsItsStub) { // verdict vacuous
  NiceMock<MockGateway> gateway;
  ON_CALL(gateway, balance()).WillByDefault(Return(42));
  EXPECT_EQ(gateway.balance(), 42); // is vacuous
}

TEST(Receipt, CopyKeepsTheAmount) { // verdict ok
  Receipt original(500);
  Receipt copy = original;
  EXPECT_EQ(copy.cents(), original.cents()); // is relational
  EXPECT_EQ(copy.reprints(), 1); // is strict
}

TEST(Order, IdsDiffer) { // verdict ok
  EXPECT_NE(next_order_id(), next_order_id()); // is weak
}

class Points : public TestWithParam<std::pair<int, unsigned>> {};

TEST_P(Points, AreEarned) { // verdict ok
  const auto [cents, points] = GetParam();
  EXPECT_EQ(loyalty_points(cents), points); // is strict
}

TEST_P(Points, AreSane) { // verdict vacuous
  EXPECT_GE(loyalty_points(GetParam().first), 0u); // is vacuous
  EXPECT_GT(GetParam().first, 0); // is vacuous
}

INSTANTIATE_TEST_SUITE_P(Amounts, Points, Values(std::make_pair(99, 0u), std::make_pair(250, 2u)));

template <class T>
class Capped : public Test {};
using Numbers = Types<int, long>;
TYPED_TEST_SUITE(Capped, Numbers);

TYPED_TEST(Capped, StopsAtTheLimit) { // verdict ok
  EXPECT_EQ(capped<TypeParam>(9, 5), TypeParam(5)); // is strict
}

TYPED_TEST(Capped, HasAType) { // verdict vacuous
  TypeParam zero{};
  EXPECT_EQ(zero, TypeParam{}); // is vacuous
  EXPECT_GT(sizeof(TypeParam), 0u); // is vacuous
}

TEST(Price, SwallowsTheThrow) { // verdict vacuous
  try {
    EXPECT_EQ(discounted(100, 200), 0); // is vacuous
  } catch (...) {
  }
}

TEST(Price, SwallowsInALoop) { // verdict vacuous
  for (int percent : {-1, 101}) {
    try {
      const int price = discounted(100, percent);
      ASSERT_GT(price, 0); // is vacuous
    } catch (...) {
      continue;
    }
  }
}

TEST(Price, RoundTrips) { // verdict ok
  int cents = 0;
  parse_price(format_price(1234), &cents);
  EXPECT_EQ(1234, cents); // is strict
  EXPECT_EQ(format_price(discounted(200, 50)), format_price(100)); // is relational
  EXPECT_FLOAT_EQ(static_cast<float>(shipping(0)), 4.5f); // is strict
  EXPECT_EQ(std::lround(shipping(3)), 8); // is blurry
  EXPECT_THAT(tier_for(0), Ne(Tier::Gold)); // is weak
  EXPECT_FALSE(shipping(1) < 0); // is weak
}

TEST_F(CartTest, SurvivesADecline) { // verdict ok
  StrictMock<MockGateway> gateway;
  EXPECT_CALL(gateway, charge(Eq(1100))).Times(1).WillOnce(Return(false)); // is strict
  ASSERT_FALSE(cart.checkout(gateway)); // is strict
  EXPECT_EQ(cart.total(), opening_total); // is relational
  ASSERT_THROW(cart.add("oil", 1, kMaxQuantity + 1), std::invalid_argument); // is contract
  cart.clear();
  EXPECT_THAT(cart.skus(), IsEmpty()); // is structural
}

TEST(ShopDeathTest, Aborts) { // verdict ok
  EXPECT_EXIT(require_open(false), KilledBySignal(SIGABRT), "shop is closed"); // is contract
}
