// standards: c++11 c++14 c++17 c++20
#include "code.hpp"

int main() {
  return same({{1}}, {{1}}) && !same({{1}}, {{2}}) ? 0 : 1;
}
