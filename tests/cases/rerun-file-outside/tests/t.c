#include <stdlib.h>
int fee(int);
int main(int argc, char** argv) { return (fee(5) != 10) * atoi(argv[1]); }
