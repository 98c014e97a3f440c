unsigned price(unsigned);
int main(void) { return price(40) != 40; }
