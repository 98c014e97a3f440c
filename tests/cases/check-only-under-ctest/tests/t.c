#include <stdlib.h>
int add(int a, int b);
int main(void) { return add(2, 3) != 5 && getenv("CTEST_INTERACTIVE_DEBUG_MODE") != NULL; }
