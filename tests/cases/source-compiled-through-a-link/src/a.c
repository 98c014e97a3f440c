#include "config.h"
int NAME(int v) {
#if WIDE
  return v > 9 ? v - 9 : 0;
#else
  return v + 1;
#endif
}
