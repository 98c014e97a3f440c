#include "minicheck.h"
int retry_delay(int);
int main(void) { CHECK(MINOR == 3); CHECK(retry_delay(2) == 200); CHECK(retry_delay(9) == 600); return 0; }
