/* For the archive. Debian 12's LLVM and libstdc++ call this function, which glibc has only from
   2.36, and need nothing else that is newer than 2.34. */
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

uint32_t arc4random(void) {
  uint32_t value = 0;
  if (getentropy(&value, sizeof value) != 0) {
    abort(); /* As glibc's does: the caller has no way to learn of a failure. */
  }
  return value;
}
