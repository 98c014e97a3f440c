#include <stdio.h>
int fee(int);
int main(void) { return fprintf(fopen("fee.txt", "w"), "%d", fee(5)) < 0; }
