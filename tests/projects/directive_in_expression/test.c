/* standards: c89 c99 c11 c17 */
#include "code.h"

int main(void) {
  return allowed(2, 3) && !allowed(2, 0) && compiler(1) == 2 ? 0 : 1;
}
