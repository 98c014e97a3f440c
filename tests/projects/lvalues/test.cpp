// standards: c++11 c++14 c++17 c++20
#include "code.hpp"

int main() {
  int x = 1, y = 9;
  bool same = &advance(x) == &x && address_after(x) == &x && x == 4;
  set_larger(x, y, 0);
  return same && y == 0 ? 0 : 1;
}
