/* standards: c89 c99 c11 c17 */
#include "code.h"

int main(void) {
  return here(1) == 4 && here(0) == 5 ? 0 : 1;
}
