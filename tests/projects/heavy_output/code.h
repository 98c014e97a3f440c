#include <stdio.h>

static int shout(int lines) {
  int i;
  for (i = 0; i != lines; i++) /* expect: timeout increment */
    puts("0123456789012345678901234567890123456789012345678901234567890123456789");
  return i;
}
