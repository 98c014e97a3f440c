#include <stdio.h>
int main(void) {
  int h = 0;
  scanf("%d", &h);
  if (h > 12)
    printf("%d pm\n", h - 12);
  else
    printf("%d am\n", h);
}
