#include <stdint.h>
int32_t clamp32(int32_t x, int32_t top) { return x > top ? top : x + 1; }
