// standards: c++11 c++14 c++17 c++20
#include "code.hpp"

int main() {
  Counter counter;
  return counter.value == 6 && counter.step == 5 ? 0 : 1;
}
