#pragma once

#include "shop.h"

// Two lines that total 1100 cents.
inline shop::Cart breakfast() {
  shop::Cart cart;
  cart.add("tea", 300, 2);
  cart.add("jam", 500);
  return cart;
}

inline int sample_price() { return 1250; }

template <class T>
T pass_through(T value) {
  return value;
}

// Defined in shared_checks.cpp, for GoogleTest only.
void expect_formats_as(int cents, const std::string& text);
void expect_usable(const shop::Cart& cart);
