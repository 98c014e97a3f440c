// standards: c++17 c++20
#include "code.hpp"

int main() {
  int five = 5;
  char one = 1;
  return weigh(five) == 10 && weigh(one) == 2 && sum(1, 2) == 9 && none_is_odd(2) && !none_is_odd(2, 3) ? 0 : 1;
}
