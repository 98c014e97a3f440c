#include <stdint.h>
int32_t clamp32(int32_t, int32_t);
int64_t clamp64(int64_t, int64_t);
int main(void) { return clamp32(9, 5) < 0 || clamp64(9, 5) != 5 || clamp64(5, 5) != 6 || clamp64(2, 5) != 3; }
