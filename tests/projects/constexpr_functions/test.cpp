// standards: c++11 c++14 c++17 c++20
#include "code.hpp"

int main() {
  int three = 3;
  char buffer[bound(4)];
  return twice(three) == 6 && sizeof buffer == 8 && Point(three).x == 4 ? 0 : 1;
}
