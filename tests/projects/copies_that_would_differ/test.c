/* standards: c99 */
#include "code.h"

int main(void) { return first(2) == 2 && second() == 1 && is_late(0) ? 0 : 1; }
