// Tests as they are often written: a few prices, and the status of each call.
#include "checkout.h"

#include <gtest/gtest.h>

namespace shop {
namespace {

TEST(Price, AddsPostageToASmallBasket) {
  EXPECT_EQ(price_of({2000}), 2400);
}

TEST(Price, TakesATenthOffForACoupon) {
  EXPECT_EQ(price_of({8000, Payment::card, Shipping::pickup, false, true}), 7200);
}

TEST(Checkout, PaysOnlyOnce) {
  Gateway gateway;
  Checkout checkout({2000}, gateway);
  EXPECT_EQ(checkout.pay(), Status::ok);
  EXPECT_EQ(checkout.pay(), Status::refused);
}

TEST(Checkout, RecoversFromATimeOut) {
  Gateway gateway;
  Checkout checkout({2000}, gateway);
  gateway.loses_answers = true;
  EXPECT_EQ(checkout.pay(), Status::try_again);
  gateway.loses_answers = false;
  EXPECT_EQ(checkout.retry(), Status::ok);
  EXPECT_EQ(checkout.state(), State::paid);
}

TEST(Checkout, Cancels) {
  Gateway gateway;
  Checkout checkout({2000}, gateway);
  checkout.pay();
  EXPECT_EQ(checkout.cancel(), Status::ok);
}

} // namespace
} // namespace shop
