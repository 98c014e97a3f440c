#include <stdio.h>
#include <string.h>
int bought(int), sold(int, int), bulk_supported(int);
int main(int argc, char **argv) {
  if (argc < 2) return 2;
  if (!strcmp(argv[1], "bulk")) {
    if (!bulk_supported(2)) { puts("SKIP: no bulk orders"); return 1; }
    return bulk_supported(1);
  }
  FILE *f = fopen("journal.txt", "a");
  if (!f) return 1;
  fprintf(f, "%s %d\n", argv[1], !strcmp(argv[1], "buy") ? bought(3) : sold(9, 2));
  return fclose(f) != 0;
}
