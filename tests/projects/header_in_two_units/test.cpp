// standards: c++11 c++14 c++17 c++20
#include "code.hpp"

void first();

int main() {
  first();
  return shifted(1, 2) == 3 && offset(1, 2) == 3 && *offset(1, "ab") == 'b' ? 0 : 1;
}
