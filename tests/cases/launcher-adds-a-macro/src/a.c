int weight(char c) {
#if defined(SITE) && defined(__CHAR_UNSIGNED__)
  return c > 127 ? 2 : 1;
#else
  return c + 1;
#endif
}
