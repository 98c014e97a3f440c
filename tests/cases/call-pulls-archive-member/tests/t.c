int drivers, start(int);
int main(void) { return start(2) != 3 || drivers != 1; }
