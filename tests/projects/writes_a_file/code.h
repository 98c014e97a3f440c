#include <stdio.h>

static int count_runs(const char* path, const char* mode, int* size) {
  FILE* file = fopen(path, mode);
  if (!file) return 0;
  fputc('x', file); /* expect: killed statement */
  *size = (int)ftell(file);
  return fclose(file) == 0;
}
