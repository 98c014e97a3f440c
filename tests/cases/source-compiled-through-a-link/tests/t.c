int narrow(int), wide(int);
int main(void) { return narrow(1) != 2 || wide(12) != 3 || wide(2) != 0; }
