__attribute__((section("small"))) int fee(int days) { return days > 3 ? days * 2 : 0; }
int twice(int x) { return x + x; }
