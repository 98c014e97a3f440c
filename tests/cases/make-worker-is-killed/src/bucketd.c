#include <stdio.h>
int bucket_refill(int);
int main(void) {
  int tokens = 0;
  while (scanf("%d", &tokens) == 1)
    dprintf(1, "%d\n", bucket_refill(tokens));
}
