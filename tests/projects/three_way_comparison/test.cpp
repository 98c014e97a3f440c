// standards: c++20
#include "code.hpp"

int main() {
  return is_older({1}, {2}) && differs({1}, {2}) && square(3) == 9 ? 0 : 1;
}
