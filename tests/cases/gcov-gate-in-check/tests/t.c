int scale(int, int);
int main(void) { return scale(5, 1) != 5 || scale(5, 3) != 15; }
