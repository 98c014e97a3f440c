/* standards: c99 */
#include "code.h"

int main(void) { return count(1) == 160 ? 0 : 1; }
