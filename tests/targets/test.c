#include "code.h"

int main(void) {
  is_high('a');
  is_huge(1);
  return clamp(7, 5) != 5 || clamp(1, 5) != 1 || sum_to(3) != 6;
}
