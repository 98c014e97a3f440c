static int base(void) { return 2; }
int fee(int days) { return days * base(); }
int rebate(int years, int paid) {
  int share = years > 3 ? 5 : 1;
  return paid * share;
}
int cap(int sum) { return sum > 9 ? 9 : sum; }
