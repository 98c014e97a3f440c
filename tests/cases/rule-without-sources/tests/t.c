int fee(int);
int main(void) { return fee(5) != 10 || fee(1) != 0; }
