#include <stdio.h>
#include <stdlib.h>
int check_digit(int);
int main(void) {
  const char *path = getenv("VECTORS");
  FILE *f = fopen(path ? path : "tests/vectors.txt", "r");
  int in, out;
  if (!f) return 1;
  while (fscanf(f, "%d %d", &in, &out) == 2)
    if (check_digit(in) != out) return 1;
  return 0;
}
