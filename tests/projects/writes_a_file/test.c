/* standards: c99 */
#include "code.h"

int main(void) {
  int size = 0, again = 0;
  /* Each run appends, so this passes only if no other run's file is there. */
  return count_runs("runs.txt", "a", &size) && size == 1 && count_runs("more.txt", "a", &again) ? 0 : 1;
}
