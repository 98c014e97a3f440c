// standards: c++11 c++14 c++17 c++20
#include "code.hpp"

int main() {
  return opaque().red == 255 && opaque().alpha == 1 && is_null(nullptr) ? 0 : 1;
}
