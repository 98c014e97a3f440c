int bonus(int);
int main(void) { return bonus(5) != 10; }
