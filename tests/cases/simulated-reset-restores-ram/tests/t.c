#include <stdlib.h>
#include <string.h>
extern char __data_start[], _end[];
int boot(void), low(int);
int main(void) {
  size_t n = _end - __data_start;
  char *image = memcpy(malloc(n), __data_start, n);
  int bad = boot() != 1 || boot() != 2;
  memcpy(__data_start, image, n);
  bad |= boot() != 1 || !low(3299) || low(3300);
  memcpy(__data_start, image, n);
  return bad;
}
