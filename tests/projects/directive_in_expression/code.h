static int allowed(int a, int b) {
  return a > 1 /* expect: killed relational */
#if 1
         && b > 2 /* expect: killed logical, built */
#else
         || b
#endif
      ;
}

static int compiler(int x) {
#ifdef __clang__
  return x + 1;
#else
  return 1 + x;
#endif
}
