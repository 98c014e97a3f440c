int scale(int x, int k) {
  if (k == 1)
    return x;
  return x * k;
}
