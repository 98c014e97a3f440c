unsigned price_surcharge(void) { return 0; }
void price_observer(unsigned total) { (void)total; }
unsigned price(unsigned net) {
  unsigned total = net + price_surcharge();
  price_observer(total);
  return total;
}
