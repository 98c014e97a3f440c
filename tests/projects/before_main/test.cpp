// standards: c++11 c++14 c++17 c++20
#include "code.hpp"

int main() {
  return seed == 6 ? 0 : 1;
}
