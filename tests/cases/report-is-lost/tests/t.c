#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
int add(int a, int b);
int main(void) {
  static char before[1 << 17];
  const int state = getenv("ASSAY_STATE") ? open(getenv("ASSAY_STATE"), O_RDWR) : -1;
  const ssize_t size = read(state, before, sizeof before);
  const int sum = add(2, 3);
  pwrite(state, before, size, 0);
  return sum != 5;
}
