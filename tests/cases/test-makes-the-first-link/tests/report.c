#include <stdio.h>
int passed(int), curved(int);
int main(void) { printf("%d %d\n", passed(50), passed(10)); return curved(1) != 8; }
