// standards: c++11 c++14 c++17 c++20
#include "code.hpp"

int main() {
  Bits bits = {2};
  Packed packed = {'a', 4};
  volatile int port = 6;
  return from_temporary(1) == 2 && bump(bits, packed, port) && packed.value == 7 ? 0 : 1;
}
