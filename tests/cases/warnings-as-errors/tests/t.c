int fee(int), cap(int);
int main(void) { return fee(5) < 0 || cap(20) != 9; }
