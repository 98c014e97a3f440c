static int width(int a) {
#ifdef WIDE
  return a * 4; /* expect: killed arithmetic */
#else
  return a + 4; /* expect: killed arithmetic */
#endif
}
