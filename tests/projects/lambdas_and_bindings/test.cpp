// standards: c++17 c++20
#include "code.hpp"

int main() {
  return spread({2, 7}) == 15 ? 0 : 1;
}
