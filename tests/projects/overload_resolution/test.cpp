// standards: c++11 c++14 c++17 c++20
#include "code.hpp"

int main() {
  return by_lookup(1) == 'i' && by_array() == 4 && by_suffix(1) == 4 ? 0 : 1;
}
