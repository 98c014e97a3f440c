static int count(int a) {
  return a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
    + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
    + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
    + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
    + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
    + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
    + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a
    + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a + a;
}
