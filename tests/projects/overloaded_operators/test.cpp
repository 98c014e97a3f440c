// standards: c++11 c++14 c++17 c++20
#include "code.hpp"

int main() {
  return total({5}, {2}).cents == 3 ? 0 : 1;
}
