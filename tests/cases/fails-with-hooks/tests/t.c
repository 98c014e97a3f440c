int fee(int), twice(int);
extern char __start_small[], __stop_small[];
int main(void) { return __stop_small - __start_small > 80 || fee(5) != 10 || twice(4) != 8; }
