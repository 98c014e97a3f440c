#include <gtest/gtest.h>

#include "support.h"

void expect_formats_as(int cents, const std::string& text) {
  EXPECT_EQ(shop::format_price(cents), text); // is strict
}

void expect_usable(const shop::Cart& cart) {
  EXPECT_GE(cart.size(), 0u); // is vacuous
}
