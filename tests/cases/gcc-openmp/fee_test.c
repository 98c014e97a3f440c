int fee(int);
int twice(int);
int main(void) { return fee(4) != 4 || twice(3) != 6; }
