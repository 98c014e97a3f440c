/* standards: c89 c99 c11 c17 */
#include "code.h"

int main(void) {
  return repeated(2) == 6 && regrouped(1) == 5 && spelled(3) == 8 && measured() == 101 &&
         swapped(1, 2) == 2 ? 0 : 1;
}
