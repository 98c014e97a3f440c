// standards: c99
#include "code.h"

int main(void) {
  return fibonacci(28) == 317811 &&
         is_short("012345678901234567890123456789012345678901234567890123456789") ? 0 : 1;
}
