/* standards: c99 */
#include "code.c"

#ifdef WIDE
int main(void) { return width(2) == 8 ? 0 : 1; }
#else
int main(void) { return width(2) == 6 ? 0 : 1; }
#endif
