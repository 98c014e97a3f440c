#include <stdio.h>
#include <sys/stat.h>
void save_bill(int days) {
  mkdir("out", S_IRWXU);
  FILE* file = fopen("out/bill.txt", "w");
  fprintf(file, "%d\n", days * 2);
  fclose(file);
}
