/* standards: c89 c99 c11 c17 */
#include "code.h"

int main(void) {
  return classify(1) == 3 && classify(2) == 0 && classify(5) == -6 ? 0 : 1;
}
