#include <stdio.h>
int fee(int);
int main(void) { return printf("%d", fee(5)) < 0; }
