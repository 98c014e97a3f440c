unsigned price(unsigned);
static unsigned seen;
unsigned price_surcharge(void) { return 2; }
void price_observer(unsigned total) { seen = total; }
int main(void) { return price(40) != 42 || seen != 42; }
