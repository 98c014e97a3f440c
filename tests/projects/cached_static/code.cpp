static int compute(int a) { return a + a; } // expect: killed arithmetic

int cached() {
  static const int value = compute(sizeof(int));
  return value;
}
