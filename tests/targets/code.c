#include "code.h"

int clamp(int value, int most) {
  return value > most ? most : value;
}

int sum_to(int last) {
  int sum = 0;
  for (int i = 1; i != last + 1; ++i) {
    sum += i;
  }
  return sum;
}

int untested(int a) {
  return a - 1;
}

/* `char` has a sign on x86, and none on ARM. */
int is_high(char byte) {
  return byte > 127;
}

/* `long` has 64 bits, or 32. */
int is_huge(unsigned long size) {
  return size > 0xffffffffULL;
}
