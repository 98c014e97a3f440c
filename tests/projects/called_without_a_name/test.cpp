// standards: c++20
#include "code.hpp"

constexpr int after_scope() {
  int total = 3;
  { Adder adder{&total}; }
  return total;
}

constexpr Derived derived;

int main() {
  constexpr int sum = after_scope() + static_cast<const Base&>(derived).twice(3);
  return sum == 11 && !is_lower(low, low) ? 0 : 1;
}
