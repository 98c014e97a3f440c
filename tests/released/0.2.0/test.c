#include <assert.h>
int fee(int days);
int main(void) {
  assert(fee(1) == 0);
  assert(fee(10) > 0);
  return 0;
}
