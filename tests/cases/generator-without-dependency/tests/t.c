int main(void) {
  return 10 !=
#include "../table.inc"
      ;
}
