#include <stdio.h>
int fee(int);
int main(void) { printf("test %d = 0 && test %d = 10\n", fee(1), fee(5)); return fee(0) != 0; }
