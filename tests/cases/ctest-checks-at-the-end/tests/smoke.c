#include <stdio.h>
int heavy(int), postage(int);
int main(void) {
  FILE *log = fopen("quotes.log", "w");
  if (!log) return 1;
  fprintf(log, "%d\n%d\n", postage(2), postage(7));
  fclose(log);
  return !heavy(30) || heavy(3);
}
