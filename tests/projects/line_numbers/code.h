static int here(int a) {
  if (a > /* expect: killed relational */
      0)
    return __LINE__;
  return __LINE__;
}
