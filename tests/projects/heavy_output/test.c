/* standards: c99 */
#include "code.h"

int main(void) {
  return shout(20000) == 20000 ? 0 : 1;
}
