void png_anchor(void);
int start(int n) {
  png_anchor();
  return n + 1;
}
