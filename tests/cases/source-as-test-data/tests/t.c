int fee(int);
int main(void) { return fee(5) != 10; }
